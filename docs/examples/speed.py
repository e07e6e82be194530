# %% chart
import json
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

fit_points, loss_points = (
    json.loads(Path(f"tables/speed-{name}.json").read_bytes())["points"]
    for name in ("fits", "losses")
)
points = loss_points + fit_points
groups = list(dict.fromkeys(point["group"] for point in points))

fig, ax = plt.subplots(figsize=(5.2, 5.4))
for index, group in enumerate(groups):
    ratios = np.array([p["ratio"] for p in points if p["group"] == group])
    jitter = np.resize([0, -0.2, 0.2], len(ratios))  # so that ties show
    colors = np.where(ratios < 1, "C1", "C0")
    ax.scatter(ratios, index + jitter, s=22, color=colors, linewidths=0)
ax.axvline(1, color="gray", linewidth=1)
ax.set(xscale="log", xlabel="Speed-up over the fastest peer")
ticks = [0.3, 1, 3, 10, 30, 100]
ax.set_xticks(ticks, [f"{tick}×" for tick in ticks])
ax.set_yticks(range(len(groups)), groups)
ax.set_ylim(len(groups) - 0.5, -0.5)
ax.minorticks_off()
ax.grid(axis="y", color="gray", alpha=0.25, linewidth=0.5)


def compute_geometric_mean(points):
    return np.exp(np.mean([np.log(p["ratio"]) for p in points]))


loss_mean = compute_geometric_mean(loss_points)
fit_mean = compute_geometric_mean(fit_points)
row_count, slower_count = len(points), sum(p["ratio"] < 1 for p in points)

# %% setting
import json
from pathlib import Path

table = json.loads(Path("tables/speed-fits.json").read_bytes())["setting"]

# %% losses
import json
from pathlib import Path

table = json.loads(Path("tables/speed-losses.json").read_bytes())["results"]

# %% fits
import json
from pathlib import Path

table = json.loads(Path("tables/speed-fits.json").read_bytes())["results"]

# %% book
import json
from pathlib import Path

table = json.loads(Path("tables/speed-book.json").read_bytes())["results"]
