from tests.cogs.records.support import answer

NAME = "zorilla"


async def forget(club, person, channel=None):
    question = await answer(club, person, "forget-me", channel)
    (red,) = [button for button in question.buttons if button["style"] == 4]
    await club.press(person, question, red)
    return question
