"""Carrying out a plan: the requests for its steps and its advice."""

from gm_companion.campaign.state import Campaign
from gm_companion.features.field.ability_commands import burn, dispel, stop
from gm_companion.features.field.first_aid_commands import bind, cauterise
from gm_companion.features.field.wound_commands import resist
from gm_companion.features.triage.brief import Brief
from gm_companion.features.triage.commands import plan_send
from gm_companion.features.triage.reasons import harmful_afflictions
from gm_companion.language.request import Request
from gm_companion.rules.triage.situation import Help, Loss, Step


def step_request(campaign: Campaign, brief: Brief, step: Step) -> Request:
    treat = cauterise if brief.cauterises(step) else bind
    return treat.request(
        [campaign.characters[step.patient]],
        brief.wound_number(step.patient, step.wound),
        campaign.characters[step.medic],
        ability=step.ability if brief.has_a_choice(step) else None,
        pushes=step.pushes,
    )


def send_request(campaign: Campaign, step: Step) -> Request:
    return plan_send.request(campaign.characters[step.medic], campaign.characters[step.patient])


def help_requests(campaign: Campaign, brief: Brief, offer: Help) -> list[Request]:
    medic = campaign.characters[offer.medic]
    if offer.how == "burn":
        tie = brief.tie(offer.medic, offer.tie)
        return [burn.request(medic, tie, brief.people[offer.medic].tie_level(tie))]
    if offer.how == "resist":
        return [resist.request(medic, brief.wound_number(medic.id, wound)) for wound in offer.wounds]
    return [stop.request([medic])]


def dispel_requests(campaign: Campaign, brief: Brief, loss: Loss) -> list[Request]:
    """For each affliction with harm to come that stands in the way of saving them."""
    requests = []
    for kind, who in loss.hindrances:
        if kind == "affliction" and who:
            harmful = harmful_afflictions(brief, who)
            by_name = {each.name: each for each in brief.people[who].afflictions if each.name in harmful}
            requests += [dispel.request(campaign.characters[who], each) for each in by_name.values()]
    return requests


def burn_requests(campaign: Campaign, brief: Brief, loss: Loss) -> list[Request]:
    if not loss.burning:
        return []
    patient = campaign.characters[loss.who]
    return [burn.request(patient, brief.tie(loss.who, name), 1) for name in loss.burning.ties]
