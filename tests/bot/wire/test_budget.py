import asyncio

from bot.wire.budget import Budget, Ticket, Urgency, WithdrawnError
from tests.harness.clock import ManualClock


async def settle():
    for _ in range(3):
        await asyncio.sleep(0)


async def spend(budget, clock, urgencies, seconds):
    """When each request was let through, by its index."""
    granted = {}

    async def request(index):
        await Ticket(urgencies[index]).wait_in(budget)
        granted[index] = clock.now()

    tasks = [asyncio.create_task(request(index)) for index in range(len(urgencies))]
    await clock.advance(seconds, settle)
    await asyncio.gather(*tasks)
    return granted


async def test_no_second_holds_more_than_the_limit():
    clock = ManualClock()
    times = sorted((await spend(Budget(5, clock), clock, [Urgency.MOVE] * 23, 5)).values())
    assert all(later - earlier > 1 for earlier, later in zip(times, times[5:], strict=False))


async def test_prompts_overtake_what_was_waiting():
    clock = ManualClock()
    urgencies = [Urgency.MOVE, Urgency.REFRESH, Urgency.MOVE, Urgency.PROMPT, Urgency.MOVE]
    assert list(await spend(Budget(1, clock), clock, urgencies, 9)) == [0, 3, 2, 4, 1]


async def test_a_waiting_request_can_be_hurried_or_withdrawn():
    clock = ManualClock()
    budget = Budget(1, clock)
    tickets = [Ticket(Urgency.REFRESH) for _ in range(4)]
    sent, left, withdrawn, hurried = (asyncio.create_task(t.wait_in(budget)) for t in tickets)
    await settle()
    tickets[2].withdraw()
    tickets[3].set_urgency(Urgency.PROMPT)
    await clock.advance(1.5, settle)
    assert (sent.result(), hurried.result()) == (None, None)
    assert isinstance(withdrawn.exception(), WithdrawnError)
    assert not left.done()


async def test_requests_leave_evenly_so_that_varying_delays_cannot_bunch_them():
    clock = ManualClock()
    times = sorted((await spend(Budget(50, clock), clock, [Urgency.MOVE] * 200, 5)).values())
    assert all(later - earlier > 0.15 for earlier, later in zip(times, times[10:], strict=False))
    assert all(later - earlier > 1 for earlier, later in zip(times, times[50:], strict=False))
