"""Fixtures for the tests of lossbook.special."""

import pytest

from lossbook.special import elementary


@pytest.fixture
def vectorized_routes(monkeypatch):
    """Make arrays of any size take the routes for large arrays on a processor without AVX-512."""
    monkeypatch.setattr(elementary, "has_scalar_log1p", lambda: True)
    monkeypatch.setattr(elementary, "MIN_VECTORIZED_SIZE", 2)
