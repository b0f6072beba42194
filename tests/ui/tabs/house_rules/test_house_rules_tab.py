"""The settings page."""


def test_a_rule_counts_from_now_on_and_can_go_back_to_its_default(referee):
    referee.given("add Odile", "1 1b")
    rules = referee.open_tab("House rules")
    referee.choose(rules.picks["window"], "3m")
    referee.enter("1 1la")
    referee.click(rules.resets["window"])
    assert rules.picks["window"].currentText() == "10m"
    referee.enter("1 1ra")
    assert referee.row(referee.open_tab("Field").table, "Odile")[4] == "1LA 3:00, 1B 10:00, 1RA 10:00"


def test_a_typed_value_is_saved_and_a_bad_one_is_put_back(referee):
    bleed = referee.open_tab("House rules").picks["bleed"]
    referee.fill(bleed, "2m")
    referee.press("Return")
    referee.fill(bleed, "ages")
    referee.press("Return")
    assert referee.reply.startswith("✖") and bleed.currentText() == "2m"
    referee.restart()
    assert referee.open_tab("House rules").picks["bleed"].currentText() == "2m"


def test_the_page_follows_the_bar_and_undo(referee):
    treatment = referee.open_tab("House rules").picks["treatment"]
    referee.enter("rule treatment start")
    assert treatment.currentText() == "starts inside the window"
    referee.press("Ctrl+Z")
    assert treatment.currentText() == "finishes inside the window"


def test_a_word_of_the_campaign_s_own_is_added_used_and_removed(referee):
    referee.given("add Odile")
    referee.enter("show words")
    words = referee.open_tab("House rules").words
    referee.fill(words.word, "stinger")
    referee.fill(words.means, "kerfuffle")
    referee.click(words.add)
    assert "“kerfuffle”" in words.refusal.text()
    referee.fill(words.means, "double")
    referee.press("Return")
    referee.enter("Odile took a stinger to the arm")
    assert "Double arm" in referee.reply
    referee.enter("show words")
    referee.click_row(words.table, "stinger")
    referee.click(words.remove)
    assert "means nothing" in referee.reply


def test_the_other_games_rules_wait_behind_a_tick(referee):
    referee.given("games blades")
    rules = referee.open_tab("House rules")
    assert [section.isVisible() for section in rules.games.values()] == [False, True, False]
    referee.click(rules.others)
    assert rules.picks["window"].isVisible()
