from scorekeeper.api.routes import description
from scorekeeper.models import ApiToken


def test_the_docs_page_works_offline_under_the_security_policy(new_phone):
    page = new_phone(signed_in=False).page
    failed = []
    page.on("requestfailed", failed.append)
    page.goto("/api/v1/docs")
    summaries = page.locator("main summary").all()
    assert len(summaries) == sum(map(len, description()["paths"].values()))
    for summary in summaries:
        summary.click()
    for link in page.locator("main a[href^='#']").evaluate_all("links => links.map(link => link.hash)"):
        assert page.locator(link).count() == 1
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert failed == []


def test_an_organiser_makes_and_copies_a_token(phone):
    phone.open("/settings/")
    phone.page.get_by_role("link", name="API tokens").click()
    phone.page.get_by_label("Name").fill("Table bot")
    phone.tap("Add")
    phone.tap("Copy")
    phone.sees("Copied.")
    assert ApiToken.with_secret(phone.page.input_value("#secret")).name == "Table bot"
