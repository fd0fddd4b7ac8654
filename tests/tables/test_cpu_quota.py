import asyncio
from types import SimpleNamespace

import pytest

from standoff.tables import cpu_quota
from standoff.tables.errors import RateLimitError


@pytest.fixture
def processor(monkeypatch):
    """Time passes only while a task works or sleeps."""
    fake = SimpleNamespace(now=0.0, used=0.0)
    fake.monotonic, fake.thread_time, sleep = lambda: fake.now, lambda: fake.used, asyncio.sleep

    def work(seconds):
        fake.now, fake.used = fake.now + seconds, fake.used + seconds

    async def pass_time(seconds):
        fake.now += seconds
        await sleep(0)

    fake.work = work
    monkeypatch.setattr(cpu_quota, "time", fake)
    monkeypatch.setattr(cpu_quota.asyncio, "sleep", pass_time)
    return fake


@pytest.mark.parametrize("in_a_thread", [False, True])
@pytest.mark.parametrize(("cost", "share"), [(0.125, 0.25), (0.001, 1)])
def test_costly_work_gets_its_share_and_ordinary_work_is_free(processor, cost, share, in_a_thread):
    async def job():
        if in_a_thread:
            await cpu_quota.to_thread(processor.work, cost)
        else:
            async with cpu_quota.slot():
                await asyncio.sleep(0)
                processor.work(cost)

    async def flood():
        cpu_quota.CURRENT.set(cpu_quota.CpuQuota(25))
        for _ in range(400):
            await cpu_quota.metered(job())

    asyncio.run(flood())
    assert processor.used / processor.now == pytest.approx(share, rel=0.05)


def test_metered_work_can_fail_and_be_cancelled():
    async def fail():
        await asyncio.sleep(0)
        raise RateLimitError("No.", 1)

    async def both():
        cpu_quota.CURRENT.set(cpu_quota.CpuQuota(25))
        with pytest.raises(RateLimitError):
            await cpu_quota.metered(fail())
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(cpu_quota.metered(asyncio.Event().wait()), 0.01)

    asyncio.run(both())
