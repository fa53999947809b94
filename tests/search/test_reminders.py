from scars.match.score import Evidence
from scars.search.fusion.reminders import Candidate, features, fused


def candidate(number, words, closeness, rivals=()):
    return Candidate(f"L{number}", number, Evidence(), features(words, closeness, closeness, rivals))


def by_words(number, score, **flags):
    return {"lesson": f"L{number}", "file_id": number, "score": score, "why": [], "sure": False, "exact": False} | flags


def test_a_close_lesson_replaces_one_that_only_shares_a_word_and_is_never_sure():
    shown = fused("prompt", [by_words(1, 0.4)], [candidate(1, 0.4, 0.5, [1.7]), candidate(2, 0.05, 1.7, [0.5])])
    assert [(match["lesson"], match["sure"], match["why"]) for match in shown] == [("L2", False, ["close in meaning"])]


def test_sure_matches_known_errors_and_unweighed_matches_stay():
    kept = [by_words(1, 0.96, sure=True), by_words(2, 0.9, fix=True), by_words(3, 0.5)]
    assert fused("tool", kept, [candidate(1, 0.01, 0), candidate(2, 0.01, 0)]) == kept


def test_being_the_nearest_of_few_lessons_proves_nothing():
    assert fused("prompt", [], [candidate(1, 0.01, 0.6)]) == []
