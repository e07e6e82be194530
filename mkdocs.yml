site_name: lossbook
site_description: Why a loss function is what it is. Every claim is checked by the build.
# Where the site is hosted. Canonical links, the sitemap and the 404 page need it.
site_url: !ENV [SITE_URL, ""]
copyright: MIT licence. Every figure and check on this page was computed when it was built.

extra:
  generator: false
  # Sets Material's opt-out from its start-up banner. A hook would run after the banner is printed.
  material_banner: !!python/object/apply:operator.setitem
    [!!python/name:os.environ "", NO_MKDOCS_2_WARNING, "1"]
  # The directory that contains pyodide.mjs. Nothing is fetched from it until a reader presses Run.
  pyodide_url: !ENV [PYODIDE_URL, "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/"]
  # The directory that has CodeMirror's packages as name@version/. Nothing is fetched until a reader edits.
  editor_url: !ENV [EDITOR_URL, "https://cdn.jsdelivr.net/npm/"]
  # The home page lists these. A link with ?path=<id> makes Previous and Next follow that path.
  reading_paths:
    - id: core
      title: The core course
      summary: From the definition of a loss to why classifiers use cross-entropy, with no step skipped.
      pages:
        - core/what-a-loss-is.md
        - core/absolute-and-squared-error.md
        - core/information.md
        - core/entropy.md
        - core/kl-divergence.md
        - core/cross-entropy.md
        - core/likelihood.md
        - core/maximum-likelihood.md
        - core/empirical-risk.md
        - core/mle-erm.md
        - core/structural-risk.md
        - core/map-srm.md
        - core/logistic-regression.md
        - core/cross-entropy-against-squared-error.md
    - id: interview
      title: Preparing for an interview
      summary: The derivations that interviewers ask for, then questions to test yourself on.
      pages:
        - core/cross-entropy.md
        - core/mle-erm.md
        - core/map-srm.md
        - core/cross-entropy-against-squared-error.md
        - further/softmax.md
        - deep-learning/language-model-loss.md
        - deep-learning/preference-learning.md
        - lookup/interview-questions.md
        - practice/problems.md
        - lookup/cheat-sheet.md
    - id: debugging
      title: Choosing and debugging a loss
      summary: For a loss that is NaN, differs between two libraries, or does not suit the data.
      pages:
        - lookup/which-loss.md
        - lookup/debugging-a-loss.md
        - further/computing-it-safely.md
        - lookup/other-libraries.md
        - further/robust-and-quantile-losses.md
        - further/design-your-own-loss.md
        - library/guide.md
    - id: deep-learning
      title: The losses of deep learning
      summary: From softmax to the objectives that train today's models, each derived from the core.
      pages:
        - core/kl-divergence.md
        - core/cross-entropy.md
        - further/softmax.md
        - further/compression.md
        - further/mutual-information.md
        - further/a-network.md
        - deep-learning/language-model-loss.md
        - deep-learning/distillation.md
        - deep-learning/estimating-kl.md
        - deep-learning/preference-learning.md
        - deep-learning/contrastive-learning.md
        - deep-learning/elbo.md
        - deep-learning/diffusion.md
        - deep-learning/weight-decay.md
    - id: theory
      title: Statistical learning theory
      summary: Why minimising a loss on a sample works, and how to measure that it did.
      pages:
        - core/maximum-likelihood.md
        - core/empirical-risk.md
        - core/structural-risk.md
        - further/surrogates.md
        - further/honest-probabilities.md
        - theory/bias-variance.md
        - theory/fisher-information.md
        - theory/maximum-entropy.md
        - theory/generalisation-bounds.md
        - theory/evaluating-a-model.md
    - id: teaching
      title: Teaching a course
      summary: Misconceptions to discuss in class, results to reproduce, and a sheet to hand out.
      pages:
        - practice/teaching.md
        - lookup/notation.md
        - lookup/false-claims.md
        - lookup/published-results.md
        - lookup/cheat-sheet.md
  # The home page's map. `step` labels the arrow into a node. `equivalence` is the chapter which
  # proves that the node equals its left neighbour.
  map:
    - title: Information theory
      nodes:
        - { row: 1, label: Information, page: core/information.md }
        - { row: 2, label: Entropy, page: core/entropy.md, step: take the mean }
        - { row: 3, label: KL divergence, page: core/kl-divergence.md, step: use a model q }
        - { row: 4, label: Cross-entropy, page: core/cross-entropy.md, step: add H(p) }
        - { row: 5, label: Contrastive learning, page: deep-learning/contrastive-learning.md, step: classify pairs }
        - { row: 7, label: Maximum entropy, page: theory/maximum-entropy.md }
    - title: Probability
      nodes:
        - { row: 3, label: Likelihood, page: core/likelihood.md }
        - { row: 4, label: Maximum likelihood, page: core/maximum-likelihood.md, step: maximise, equivalence: core/mle-erm.md }
        - { row: 5, label: Maximum a posteriori, page: core/map-srm.md, step: add a prior }
        - { row: 6, label: Preference learning, page: deep-learning/preference-learning.md, step: reweight a policy }
        - { row: 7, label: Fisher information, page: theory/fisher-information.md }
    - title: Decision theory
      nodes:
        - { row: 3, label: Loss function, page: core/what-a-loss-is.md }
        - { row: 4, label: Empirical risk, page: core/empirical-risk.md, step: average on data, equivalence: core/mle-erm.md }
        - { row: 5, label: Structural risk, page: core/structural-risk.md, step: add a penalty, equivalence: core/map-srm.md }
        - { row: 6, label: Weight decay, page: deep-learning/weight-decay.md, step: change the update }
        - { row: 7, label: Generalisation bounds, page: theory/generalisation-bounds.md }

nav:
  - Home: index.md
  - Loss and information:
      - core/what-a-loss-is.md
      - core/absolute-and-squared-error.md
      - core/information.md
      - core/entropy.md
      - core/kl-divergence.md
      - core/cross-entropy.md
  - Likelihood and risk:
      - core/likelihood.md
      - core/maximum-likelihood.md
      - core/empirical-risk.md
      - core/mle-erm.md
      - core/structural-risk.md
      - core/map-srm.md
  - Classification and coding:
      - core/logistic-regression.md
      - core/cross-entropy-against-squared-error.md
      - further/softmax.md
      - further/compression.md
      - further/mutual-information.md
  - Designing a loss:
      - further/design-your-own-loss.md
      - further/robust-and-quantile-losses.md
      - further/surrogates.md
      - further/honest-probabilities.md
      - further/computing-it-safely.md
      - further/a-network.md
  - Deep learning:
      - deep-learning/language-model-loss.md
      - deep-learning/distillation.md
      - deep-learning/estimating-kl.md
      - deep-learning/preference-learning.md
      - deep-learning/contrastive-learning.md
      - deep-learning/elbo.md
      - deep-learning/diffusion.md
      - deep-learning/weight-decay.md
  - Theory and evaluation:
      - theory/bias-variance.md
      - theory/fisher-information.md
      - theory/maximum-entropy.md
      - theory/generalisation-bounds.md
      - theory/evaluating-a-model.md
  - Practice:
      - practice/problems.md
      - practice/teaching.md
  - Look it up:
      - lookup/which-loss.md
      - lookup/debugging-a-loss.md
      - lookup/other-libraries.md
      - lookup/interview-questions.md
      - lookup/false-claims.md
      - lookup/published-results.md
      - lookup/cheat-sheet.md
      - lookup/notation.md
      - lookup/glossary.md
      - lookup/bibliography.md
  - The library:
      - library/guide.md
      - library/accuracy.md
      - library/speed.md
      - library/about.md
      - API reference:
          - reference/api-information.md
          - reference/api-losses.md
          - reference/api-probability.md
          - reference/api-fitting.md
          - reference/api-evaluation.md
          - reference/api-data-and-checks.md

# The theme also provides assets/javascripts/, which no page loads.
exclude_docs: |
  /assets/javascripts/
  /bookkit/
  /examples/
  /problems/
  /tables/
  /theme/
  /translations/
  /hooks.py
  __pycache__/

hooks: [docs/hooks.py]
watch: [lossbook]

theme:
  name: material
  custom_dir: docs/theme
  font: false
  logo: assets/logo.svg
  favicon: assets/logo.svg

extra_css: [assets/book.css, assets/layout.css, assets/exhibits.css, assets/practice/practice.css]
extra_javascript:
  - { path: assets/book.js, type: module }

markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - md_in_html
  - smarty
  - tables
  - toc: { permalink: true, permalink_title: "", toc_depth: 2 }
  - pymdownx.arithmatex: { generic: true, block_syntax: [dollar], inline_syntax: [dollar] }
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences
  - pymdownx.tabbed: { alternate_style: true }

plugins:
  - markdown-exec: { languages: [python], ansi: false }
  - autorefs: { resolve_closest: true } # each edition has its own copy of the reference
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            heading_level: 2
            show_root_heading: true
            show_root_full_path: false
            show_source: false
            show_bases: true
            extensions: [docs/bookkit/reference.py]
            docstring_style: numpy
            separate_signature: true
            show_signature_annotations: true
            signature_crossrefs: true
            line_length: 60
            filters: ["!^_(?!_call__)"]
            docstring_section_style: list
            members_order: source
            merge_init_into_class: true
  - i18n:
      docs_structure: suffix
      languages:
        - { locale: en, name: English, default: true }
        - locale: zh
          name: 中文
          site_description: 损失函数为什么是这个样子。每个论断都在构建时经过验证。
          copyright: MIT 许可证。本页的图与验证均在构建时算出。中文版由模型翻译。
          nav_translations:
            Home: 首页
            Loss and information: 损失与信息
            Likelihood and risk: 似然与风险
            Classification and coding: 分类与编码
            Designing a loss: 损失函数的设计
            Deep learning: 深度学习
            Theory and evaluation: 理论与评估
            Practice: 练习与教学
            Look it up: 速查
            The library: 程序库
            API reference: API 参考（英文）
