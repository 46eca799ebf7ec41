"""The application's way to the search worker."""

import pickle
from collections.abc import AsyncGenerator
from typing import Any

from kabal.app.searches import CoachError, Job, Length, Waiting
from kabal.engine.errors import N_
from kabal.engine.rules import Rules


class DeviceSearches:
    """`Searches`, over the `SearchWorker` of device/searches.js."""

    def __init__(self, worker: Any) -> None:  # noqa: ANN401
        self._worker = worker

    async def __call__(self, length: Length, _rules: Rules, job: Job) -> AsyncGenerator[object]:
        """Yield a job's answers, and what it waits for. Closing this cancels the job."""
        reader = self._worker.run(pickle.dumps(job), length == "quick")
        try:
            while not (news := await reader.read()).done:
                match news.value:
                    case "failed":
                        message = N_("The coach broke down twice on this. Your game is safe.")
                        raise CoachError(message)
                    case "starting" | "busy" | "restarting" | "thinking" as cause:
                        yield Waiting(cause)
                    case answer:
                        yield pickle.loads(answer.to_bytes())  # noqa: S301
        finally:
            reader.cancel()
