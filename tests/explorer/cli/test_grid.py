"""`svm-explorer fit --grid`, against scikit-learn."""

import numpy as np
import pytest
from sklearn.datasets import make_moons
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR

from explorer.cli.fit import run

X, Y = make_moons(100, noise=0.35, random_state=0)
X = (X * [1, 4]).round(4)


def csv(rows):
    return "a,b,label\n" + "".join(
        f"{a},{b},{label}\n" for (a, b), label in zip(X[rows], Y[rows], strict=True)
    )


@pytest.fixture
def moons(file):
    return file(csv(slice(70)))


@pytest.mark.parametrize("standardise", [False, True])
def test_each_entry_is_scikit_learns(fit, file, moons, standardise):
    flags = ["--cv", 7, "--test", file(csv(slice(70, None)), "test.csv"), *["--standardise"] * standardise]
    grid = fit(moons, *flags, "--grid", "C=0.5,2^4", "gamma=0.3,scale")["grid"]
    assert [(entry["C"], entry["gamma"]) for entry in grid] == [
        (0.5, 0.3),
        (0.5, "scale"),
        (16, 0.3),
        (16, "scale"),
    ]
    for entry in grid:
        svc = SVC(C=entry["C"], gamma=entry["gamma"], tol=1e-9)
        peer = make_pipeline(*[StandardScaler()] * standardise, svc).fit(X[:70], Y[:70])
        folds = StratifiedKFold(7, shuffle=True, random_state=0)
        cv_error = 1 - cross_val_score(peer, X[:70], Y[:70], cv=folds).mean()
        assert entry["cv_error"] == pytest.approx(cv_error)
        assert entry["cv_mistakes"] == round(70 * cv_error)
        assert entry["training_mistakes"] == np.sum(peer.predict(X[:70]) != Y[:70])
        assert entry["test_error"] == pytest.approx(1 - peer.score(X[70:], Y[70:]))
        assert entry["support_vectors"] == len(svc.support_)


def test_a_regression_has_errors_but_no_counts(fit, moons):
    (entry,) = fit(moons, "--task", "regress", "--label", "b", "--columns", "a", "--grid", "epsilon=0.5")[
        "grid"
    ]
    peer = SVR(epsilon=0.5, tol=1e-9).fit(X[:70, :1], X[:70, 1])
    assert entry["training_error"] == pytest.approx(
        np.sqrt(np.mean((peer.predict(X[:70, :1]) - X[:70, 1]) ** 2))
    )
    assert entry.keys() == {"epsilon", "status", "remark", "support_vectors", "training_error"}


def test_a_combination_without_an_answer_does_not_stop_the_others(fit, moons, capsys):
    flags = [moons, "--kernel", "linear", "--cv", "5", "--grid", "C=1,inf"]
    soft, hard = fit(*flags)["grid"]
    assert soft["status"] == "optimal"
    assert (hard["C"], hard["status"], hard["cv_error"]) == ("inf", "not separable", None)

    assert run(flags) == 0
    header, first, second = capsys.readouterr().out.split("\n\n")[-1].splitlines()[:3]
    assert header.split() == ["C", "training", "error", "CV", "error", "support", "vectors"]
    assert f"{soft['cv_mistakes']} ({soft['cv_error']:.1%})" in first
    assert second.endswith("not separable")


@pytest.mark.parametrize(
    ("lists", "cause"),
    [
        (["degree=2,3"], '"C", "gamma"'),
        (["nu=0.5"], '"C", "gamma"'),
        (["C"], "such as C=0.1,1,10"),
        (["C="], "no values"),
        (["C=1", "c=2"], "twice"),
        (["C=1,-2"], "positive"),
        (["gamma=one"], "positive"),
        (["C=1,000"], "a comma may separate"),
        ([f"{name}={','.join(map(str, range(1, 22)))}" for name in ("C", "gamma")], "the limit is 400"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(refusal, moons, lists, cause):
    assert cause in refusal(moons, "--grid", *lists)
