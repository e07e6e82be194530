"""A small site with one of each thing that a page can have, independent of the book's wording."""

import yaml

from tests.sites import make_site, run_mkdocs

FILLER = (
    r"""
A paragraph with $\sum_k p_k \log p_k$ in it, long enough to wrap on to several lines of a phone.

$$H(p) = -\sum_{k=1}^K p_k \log p_k$$
"""
    * 6
)
CHAPTER = f"""\
# 1. Sample chapter

!!! answer "In short"
    The short answer.

## First section {{#first}}
{FILLER}
!!! definition "Definition: perplexity"
    The exponential of the entropy.

!!! theorem "Theorem: Gibbs' inequality"
    It is non-negative.

!!! proof "Proof"
    By convexity.

```python example="folded" fold="on"
```

```python example="open"
```

## Second section {{#second}}
{FILLER}
| Library | Function | $p_k$ | Input | Target | Remarks |
|---|---|---|---|---|---|
| PyTorch | `binary_cross_entropy_with_logits` | mean | logits | probabilities | Stable |

```figure example="static" alt="A line."
A static figure.
```

## Third section {{#third}}
{FILLER}
Shrinking the weights at each step is **weight decay** (WD), a kind of regularisation.

```pytorch example="pytorch"
```

## Fourth section {{#fourth}}
{FILLER}
!!! interview "What is entropy?"
    The interview answer.

!!! exercise hard "Exercise 1"
    The question.

??? solution "Solution"
    The solution mentions zebras.
{FILLER}
"""
CHAPTER_CHINESE = CHAPTER.replace(
    "Shrinking the weights",
    "**吉布斯不等式**、L1 正则化、Huber 损失、sigmoid 函数与交叉熵。\n\nShrinking",
)
CHAPTER_CODE = """\
# %% folded
from lossbook import check
folded_variable = 0.399
check.equal("The estimate is near 0.4", folded_variable, 0.4, atol=0.01)

# %% open
print("A printed line that is far too long for the width of a phone:", list(range(20)))

# %% static
import matplotlib.pyplot as plt
plt.plot([0, 1], [0, 1])
plt.text(0.5, 0.2, "Small label", fontsize=7)

# %% pytorch
loss = torch.nn.BCEWithLogitsLoss()(logits, y_true)
"""
FIGURE_NAMES = ["drag", "scrub", "plane", "panels", "switches"]
FIGURES = "# 2. Figures\n" + "".join(
    f'\n## {name} {{#{name}}}\n\n```figure example="{name}" alt="A point."\n'
    "The term $\\curve{1}{x^2}$.\n```\n"
    for name in FIGURE_NAMES
)
AXES = """\
import matplotlib.pyplot as plt
fig, ax = plt.subplots()
ax.set(xlim=(-2, 12), ylim=(-2, 12), xlabel="Input")
"""
FIGURES_CODE = f"""\
# %% drag
{AXES}
def draw(x=2):
    ax.plot(x, 5, "o", color="C1")
    ax.text(x, 6, f"Point {{x}}", color="C1")
    return {{"Square": x**2}}
sliders = {{"Position": range(11)}}
colors = {{"Square": "C1"}}
drag = {{"x": "Position"}}

# %% scrub
{AXES}
def draw(step=0):
    ax.plot(step / 10, 5, "o", color="C1")
    return {{"Step": step}}
sliders = {{"Step": range(0, 101, 25)}}
play = "Step"

# %% plane
{AXES}
def draw(x=5, y=5):
    ax.plot(x, y, "o", color="C1")
    return {{"Point": f"{{x}}, {{y}}"}}
sliders = {{"x": [0, 5, 10], "y": [0, 5, 10]}}
drag = {{"x": "x", "y": "y"}}

# %% panels
{AXES}
second_fig, second_ax = plt.subplots()
def draw(x=0):
    ax.plot(x, 5, "o", color="C1")
    return {{"Square": x**2}}
sliders = {{"Position": range(3)}}

# %% switches
{AXES}
def draw(is_shifted=False, reduction="mean"):
    ax.text(is_shifted, len(reduction), "token", family="monospace")
    return {{"Step": f"{{is_shifted:d}}, {{len(reduction)}}"}}
sliders = {{"Shift": [True, False], "Reduction": ["sum", "mean"]}}
"""
FIGURES_CATALOG = {
    "Input": "输入",
    "Square": "平方",
    "Position": "位置",
    "Step": "步数",
    "Point": "点",
    "Point {}": "点 {}",
    "Shift": "移位",
    "Reduction": "归约",
    "sum": "求和",
    "mean": "平均",
}
FILES = {
    "index.md": "# Home\n\n## Paths\n\n<!-- paths -->\n\n## Map\n\n<!-- map -->\n",
    "chapter.md": CHAPTER,
    "chapter.zh.md": CHAPTER_CHINESE,  # its labels have no catalog
    "examples/chapter.py": CHAPTER_CODE,
    "figures.md": FIGURES,
    "figures.zh.md": FIGURES,
    "examples/figures.py": FIGURES_CODE,
    "translations/zh/figures.yml": yaml.dump(FIGURES_CATALOG),
    "english.md": "# 3. English only\n\nIt mentions weight decay and cross-entropy in passing.\n",
}
MAP_NODES = [
    {"row": 1, "label": "Entropy", "page": "chapter.md"},
    {"row": 2, "label": "Likelihood", "page": "figures.md", "step": "maximise"},
]
SETTINGS = {
    "nav": ["index.md", {"Part": ["chapter.md", "figures.md"]}, {"Other part": ["english.md"]}],
    "extra": {
        "reading_paths": [
            {
                "id": "reverse",
                "title": "Reverse",
                "summary": "",
                "pages": ["english.md", "chapter.md"],
            }
        ],
        "map": [{"title": "Probability", "nodes": MAP_NODES}],
    },
}


def build_sample_site(root):
    """Build the site in `root`/site, to be hosted under /book/."""
    make_site(root, FILES)
    (root / "mkdocs.yml").write_text(yaml.dump({"INHERIT": "book.yml", **SETTINGS}))
    environment = {
        "SITE_URL": "http://localhost/book/",
        "PYODIDE_URL": "/pyodide/",
        "EDITOR_URL": "/editor/",
    }
    build = run_mkdocs(root, "build", "--strict", **environment)
    assert build.returncode == 0, build.stderr
