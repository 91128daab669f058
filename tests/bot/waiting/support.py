from tests.harness.monkey import Monkey


async def sit(club, game, people, **options):
    return Monkey(club, await club.table(game, people, **options), people)
