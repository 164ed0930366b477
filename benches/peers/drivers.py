"""The statistics of `slca drivers`, by factor_analyzer and statsmodels: `drivers.py TABLE FACTORS ROTATION`.

TABLE has the columns id and rating (1 to 5), then the codes. The figures are printed as JSON, with the seconds
spent after the imports. `fits` leaves out the parallel analysis and the test of prediction, which slca also makes.
"""

import importlib
import json
import sys
import time
from typing import Any

import numpy as np
import pandas as pd

sm: Any = importlib.import_module("statsmodels.api")
analyzer: Any = importlib.import_module("factor_analyzer.factor_analyzer")
check_array = analyzer.check_array
# factor_analyzer 0.5.1 passes an argument that scikit-learn has since renamed.
analyzer.check_array = lambda data, force_all_finite=True, **rest: check_array(
    data, ensure_all_finite=force_all_finite, **rest
)


def chance(codes: pd.DataFrame) -> float:
    """The largest eigenvalue in 100 shuffles of at most 2,000 rows, as in slca."""
    sample, random = (
        codes.to_numpy()[:: -(-len(codes) // 2000)],
        np.random.default_rng(0),
    )
    shuffles = (random.permuted(sample, axis=0) for _ in range(100))
    return float(max(np.linalg.eigvalsh(np.corrcoef(one.T))[-1] for one in shuffles))


def accuracy(codes: pd.DataFrame, satisfied: "pd.Series[float]") -> float:
    """On a fifth of the rows, after oversampling the rest."""
    rows, truth = sm.add_constant(codes.to_numpy()), satisfied.to_numpy()
    taught = np.flatnonzero(np.arange(len(truth)) % 5)
    few, many = sorted((taught[truth[taught] == side] for side in (0, 1)), key=len)
    taught = np.append(
        taught, np.random.default_rng(0).choice(few, len(many) - len(few))
    )
    fit = sm.Logit(truth[taught], rows[taught]).fit(disp=False)
    return float(np.mean((fit.predict(rows[::5]) > 0.5) == truth[::5]))


def main(path: str, count: str, rotation: str) -> None:
    cpu = time.process_time()
    table = pd.read_csv(path)
    codes = table.drop(columns=["id", "rating"]).astype(float)
    sided = table["rating"] != 3
    satisfied = (table["rating"][sided] > 3).astype(float)
    factors = analyzer.FactorAnalyzer(int(count), rotation=rotation).fit(codes)
    on_codes = sm.Logit(satisfied, sm.add_constant(codes[sided])).fit(disp=False)
    scores = factors.transform(codes[sided])
    figures = {
        "kmo": analyzer.calculate_kmo(codes)[1],
        "bartlett_chi2": analyzer.calculate_bartlett_sphericity(codes)[0],
        "loadings": factors.loadings_.T.round(6).tolist(),
        "coefficients": on_codes.params.tolist()[1:],
        "standard_errors": on_codes.bse.tolist()[1:],
        "pseudo_r2": sm.Logit(satisfied, sm.add_constant(scores))
        .fit(disp=False)
        .prsquared,
        "fits": {"cpu": time.process_time() - cpu},
        "chance": chance(codes),
        "accuracy": accuracy(codes[sided], satisfied),
        "cpu": time.process_time() - cpu,
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main(*sys.argv[1:])
