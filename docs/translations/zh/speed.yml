Processor: 处理器
Threads: 线程数
Software: 软件
Task: 任务
Data: 数据
Speed-up: 加速比
Goal: 目标
Fastest peer: 最快的对照库
Time, lossbook / peer: 用时（本库 / 对照）
Memory, lossbook / peer: 内存（本库 / 对照）
Time: 用时
"`scikit-learn libsvm`, stops short": "`scikit-learn libsvm`（未达精度）"
"`scikit-learn saga`, stops short": "`scikit-learn saga`（未达精度）"

Log loss: 对数损失
Squared loss: 平方损失
Absolute loss: 绝对损失
Pinball loss: 分位数损失
Poisson loss: 泊松损失
Hinge loss: 合页损失
Brier loss: Brier 损失
Zero-one loss: 0–1 损失
Huber loss: Huber 损失
Softmax loss: Softmax 损失
Logistic loss: 逻辑损失
Logistic loss, gradient: 逻辑损失的梯度
Entropy: 熵
Cross-entropy: 交叉熵
KL divergence: KL 散度
JS divergence: JS 散度
Mutual information: 互信息
Conditional entropy: 条件熵
Sigmoid: Sigmoid
Softmax: Softmax
Normal log-probability: 正态分布的对数概率
Laplace log-probability: 拉普拉斯分布的对数概率
Beta log-probability: Beta 分布的对数概率
Bernoulli log-probability: 伯努利分布的对数概率
Poisson log-probability: 泊松分布的对数概率
Normal fit: 拟合正态分布
Laplace fit: 拟合拉普拉斯分布
Normal KL divergence: 正态分布的 KL 散度
Beta KL divergence: Beta 分布的 KL 散度
Masked softmax loss: 带掩码的 softmax 损失
Masked, smoothed softmax loss: 带掩码和标签平滑的 softmax 损失
KL from logits: 由 logits 计算 KL 散度
KL from close logits: 由相近的 logits 计算 KL 散度
Entropy from logits: 由 logits 计算熵
Calibration curve: 校准曲线
Calibration error: 校准误差
Temperature scaling: 温度缩放
Paired t-test of two models: 两个模型的配对 t 检验
Log loss scorer: 对数损失评分器
Import: 导入
"{} rows": "{} 行"
"{}k rows": "{}k 行"
"{}M rows": "{}M 行"
"{} rows, pandas": "{} 行，pandas"
"{}M rows, pandas": "{}M 行，pandas"
"{}M rows, polars": "{}M 行，polars"
"{}M sorted, weighted rows, one class rare": "{}M 行，已排序，带权重，有一类很少"
"{}k × {}, pandas, classes by name": "{}k × {}，pandas，类别用名称"
"{} outcomes": "{} 个结果"
"{}k outcomes": "{}k 个结果"
"{}M outcomes": "{}M 个结果"
"{}M, heavy tails and zeros": "{}M，重尾且含零"
"{}M, nearly equal": "{}M，几乎相同"
"{}k rows of {}": "{}k 行，每行 {} 个"
"{}M rows, masked": "{}M 行，带掩码"
"{}M rows, JAX": "{}M 行，JAX"
"{} rows, PyTorch float32": "{} 行，PyTorch float32"
"{}M rows, PyTorch float32": "{}M 行，PyTorch float32"
"{}k × {}, PyTorch float32": "{}k × {}，PyTorch float32"
"{} × {}, PyTorch float32": "{} × {}，PyTorch float32"
"{} × {}, PyTorch bfloat16": "{} × {}，PyTorch bfloat16"
"{} × {}, NumPy float32": "{} × {}，NumPy float32"
"{} × {}, JAX bfloat16": "{} × {}，JAX bfloat16"
"{}M, pandas": "{}M，pandas"
"{}k pairs": "{}k 对"
"{} values": "{} 个值"
"{}M scores": "{}M 个得分"
"{}M values": "{}M 个值"
with Python's start-up: 含 Python 的启动

Speed-up over the fastest peer: 相对于最快对照库的加速比
Metrics: 评价指标
Language models: 语言模型
Logits: Logits
Information: 信息量
Evaluation: 模型评估
Distributions: 分布
Tall fits: 多样本拟合
Many classes: 多类别拟合
Wide fits: 多特征拟合
GLMs, summaries: GLM 与摘要
Squared, kinked: 平方与折线损失
Small fits: 小规模拟合
Paths, CV: 路径与交叉验证
Predictions: 预测

Logistic fit: 逻辑回归
Gamma fit: 伽马回归
Tweedie fit: Tweedie 回归
Poisson fit with an offset, and sandwich errors: 带偏移量的泊松回归，及三明治标准误
Predicted probabilities, {} classes: 预测概率，{} 类
"{} × {}, PyTorch": "{} × {}，PyTorch"
L1 logistic fit: L1 逻辑回归
L2 logistic fit: L2 逻辑回归
Softmax fit, {} classes: Softmax 回归，{} 类
L2 softmax fit, {} classes: L2 softmax 回归，{} 类
L2 softmax fit: L2 softmax 回归
Poisson fit: 泊松回归
L2 Poisson fit: L2 泊松回归
Least squares: 最小二乘
Ridge: 岭回归
Lasso: Lasso
Elastic net: 弹性网
Quantile fit: 分位数回归
L2 hinge fit: L2 合页损失拟合
Logistic fit and summary: 逻辑回归及摘要
Predicted probabilities: 预测概率
Lasso path, {} values of λ: Lasso 路径，{} 个 λ 值
Lasso cross-validation, {} values of λ: Lasso 交叉验证，{} 个 λ 值
Logistic cross-validation, {} values of λ: 逻辑回归交叉验证，{} 个 λ 值
"{} × {}, correlated, unscaled": "{} × {}，相关且尺度不一"
"{} × {}, heavy tails": "{} × {}，重尾"
"{} × {}, rare columns": "{} × {}，有几乎全零的列"
"{} × {}, sorted rows": "{} × {}，已排序"
"{} × {}, {}% positive": "{} × {}，正例占 {}%"
"{} × {}, pandas": "{} × {}，pandas"
"{} × {}, estimator": "{} × {}，估计器"
"{} × {}, sparse coefficients": "{} × {}，真实系数稀疏"
"{} × {}, no intercept": "{} × {}，无截距"
Challenger: 挑战者号
breast cancer: 乳腺癌
breast cancer, estimator: 乳腺癌，估计器
wine: 葡萄酒
digits: 手写数字
strikes: 罢工
diabetes: 糖尿病
diabetes, pandas: 糖尿病，pandas

Cold build of both editions: 从零构建两个版本
Rebuild after editing a page's prose: 修改一页的文字后重新构建
Rebuild after editing its example code: 修改该页的示例代码后重新构建
Run to first output, empty cache, 20 Mbit/s and 40 ms latency: 从点击运行到首次输出，无缓存，带宽 20 Mbit/s，延迟 40 ms
Run to first output, empty cache, local server: 从点击运行到首次输出，无缓存，本机服务器
Run to first output, files cached: 从点击运行到首次输出，文件已缓存
Run to first output, again on the same page: 从点击运行到首次输出，在同一页再次运行
… of which not Pyodide's or NumPy's: ……其中 Pyodide 和 NumPy 之外的耗时
