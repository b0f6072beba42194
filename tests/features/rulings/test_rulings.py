from tests.play import Having


def test_a_hit_on_an_unknown_number_offers_a_provisional_character(play):
    assert play.offers("23 3b -4") == ["provisional 23 3b -4"]
    assert "stock Human" in play.do("provisional 23 3b -4")
    assert play.show("23") == Having(provisional=True, race="human", hp=2, wounds=[Having(window=360)])


def test_a_provisional_character_is_completed_with_their_wounds_kept(play):
    play.do("provisional 23 3b", 'set 23 name="Black Michael" race=troll')
    assert play.show("Michael") == Having(number=23, provisional=False, hp=3)


def test_provisional_adds_only_the_unknown_and_is_one_step_to_undo(play):
    play.do("add Guy", "provisional down 1,7,Stranger")
    assert play.cast("provisional") == [False, True, True]
    assert play.cast("status") == ["dying"] * 3
    play.do("undo")
    assert play.cast("status") == ["standing"]


def test_a_medic_with_no_ability_can_be_given_a_time_on_the_spot(play):
    play.do("add Guy", "add Anna", "hit Guy 2la")
    offers = play.offers("bind Guy by Anna")
    assert offers[0] == "bind Guy by Anna takes 3m"
    play.do(offers[0])
    assert play.show("Anna") == Having(busy=180, abilities={})


def test_offers_lead_from_an_unknown_medic_to_a_treatment(play):
    play.do("add Guy", "hit Guy 2la")
    play.do(play.offers("bind Guy by 9")[0])
    assert play.show("9") == Having(provisional=True, busy=180)


def test_binding_a_critical_offers_to_cauterise(play):
    play.do("add Guy", "hit Guy 5la -1")
    assert play.offers("bind Guy -30s")[0] == "cauterise Guy -30s"


def test_the_referee_can_overrule_the_rules_and_the_log_says_so(play):
    play.do("add Guy", "hit Guy 2la -11")
    assert play.offers("bind Guy") == ["overrule bind Guy"]
    play.do("overrule bind Guy")
    play.reopen()
    assert play.show("Guy") == Having(hp=4)
    logged = play.show("history")["entries"][-1]["message"]
    assert "Overruled by the referee: Guy's wound (Double left arm) is past first aid" in logged


def test_the_log_claims_no_overruling_where_the_rules_agreed(play):
    assert "Overruled" not in play.do("add Guy", "hit Guy 2la", "overrule bind Guy")


def test_an_overruled_cost_takes_a_pool_no_lower_than_0(play):
    play.do("add Guy", "overrule spend Guy drive 9")
    assert play.show("Guy") == Having(drive=0)


def test_only_the_rules_can_be_overruled(play):
    play.do("add Guy")
    assert play.offers("bind Guy") == []
    assert "no wound to treat" in play.refused("overrule bind Guy").message
    assert "Guy already" in play.refused("overrule add Guy").message


def test_a_place_comes_with_a_call_or_by_itself_and_can_be_cleared(play):
    play.do("add Man x3", 'hit 1 2b place="in the barn"', "place 2,3 by the ford", "place 3")
    assert play.cast("place") == ["in the barn", "by the ford", ""]
