import pytest

from dicebook.exact import elimination, linear, loops


@pytest.fixture(scope="module", params=["as small loops", "as big loops"])
def any_size(request):
    """Random games are small, so send them down the paths for big loops too."""
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "as big loops":
            patch.setattr(linear, "SMALL", 0)
            patch.setattr(loops, "BIG", 0)
            patch.setattr(loops, "MANY", 0)
            patch.setattr(elimination, "NARROW", -1)
        yield
