from types import SimpleNamespace

from perceptron_core.experiments.job import Job


def test_a_run_that_ends_after_stop_is_left_for_continue():
    def stopped_meanwhile():
        job.paused = True
        return {"updates": 3}

    job = Job([SimpleNamespace(trial=SimpleNamespace(measure=stopped_meanwhile))])
    job.advance()
    assert (job.rows, job.spent, job.finished) == ([], 0, False)
