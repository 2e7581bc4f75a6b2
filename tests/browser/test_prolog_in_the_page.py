"""A student's Prolog, under SWI-Prolog's browser build."""

from http.server import BaseHTTPRequestHandler as Handler

from playwright.sync_api import expect

from prolog_programs import NO_GUARD, RIGHT
from test_programs import Student


def test_prolog_comes_when_it_is_wanted_and_runs_as_under_swipl(open_page, monkeypatch):
    heard = []
    monkeypatch.setattr(Handler, "log_request", lambda self, *_: heard.append(self.requestline))
    student = Student(open_page(cold=True))
    student.tab("Polyominoes")
    student.begin()
    assert heard
    assert not any("/prolog-" in line for line in heard)
    student.page.get_by_role("radio", name="Prolog").click()
    expect(student.code).to_contain_text("student_name")
    student.write("polyomino(N, Shape) :-\n    write('so far, Zoë'),\n    grow(N, Shape).")
    said = student.sit("Run")
    assert "grow/2" in said
    assert "so far, Zoë" in said
    expect(student.page.locator(".at-fault")).to_contain_text("grow(N, Shape)")
    student.write(NO_GUARD)
    assert "needs a guard" in student.sit("Test")
    student.write(RIGHT)
    assert "12 in all" in student.sit("Run")
