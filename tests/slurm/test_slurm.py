import os
import subprocess

import pytest

from tests.helpers import (
    COMMAND,
    REPOSITORY,
    WRITES_CHEAP,
    alive,
    planparity,
    rows,
    script,
    wait_until,
    write_config,
    write_roads,
)

pytestmark = pytest.mark.slurm

# On the third task it hangs, the first time only, and turns SIGTERM into an ordinary crash.
PLANNER = f"""
    hanging = pathlib.Path(os.environ['HANGING'])
    if 't2' in open(sys.argv[2]).read() and not hanging.exists():
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
        hanging.write_text(f"{{os.getpid()}} {{os.environ['SLURM_JOB_ID']}}")
        time.sleep(600)
    print(os.environ['SLURM_JOB_PARTITION'], os.environ['SLURM_JOB_ID'], os.environ['TOKEN'])
    {WRITES_CHEAP}
"""
# Two runs of 40 s fit in a job of three minutes.
TABLES = {"slurm": {"partition": "small", "time": 3, "memory": 1000}, "limits": {"time_limit": 40}}
RUN = ["run", "roads", "-p", "mine", "-p", "downward", "--slurm", "--out", "out"]


def ask(slurm, *argv):
    return subprocess.check_output(argv, env=os.environ | slurm, text=True)


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "project"
    write_roads(folder, 3)
    env = {"HANGING": str(tmp_path / "hanging"), "TOKEN": "s3cret-token"}
    write_config(folder, TABLES, mine=script(folder, "mine", PLANNER, env=env))
    return folder


def test_short_runs_share_jobs_and_no_secret_is_stored(slurm, project):
    (project.parent / "hanging").touch()
    named = slurm | {"SBATCH_JOB_NAME": "from-my-shell", "SBATCH_ARRAY_INX": "0-9"}
    assert planparity(*RUN, cwd=project, env=named).returncode == 0
    assert [row["cost"] for row in rows(project / "out")] == ["5"] * 6
    assert len(list(project.glob("out/.planparity-slurm/logs/*_log.out"))) == 3
    stored = b"".join(path.read_bytes() for path in project.glob("out/**/*") if path.is_file())
    assert b"small " in stored
    assert b"s3cret" not in stored


@pytest.mark.parametrize("how", [["scancel"], ["scancel", "--full", "--signal=KILL"]])
def test_a_lost_job_is_run_again_and_no_planner_is_blamed(slurm, project, how):
    assert planparity(*RUN, "--no-wait", cwd=project, env=slurm).returncode == 3
    hanging = project.parent / "hanging"
    pid, job = wait_until(lambda: hanging.exists() and hanging.read_text()).split()
    refused = planparity(*RUN, cwd=project, env=slurm)
    assert (refused.returncode, "still write here" in refused.stderr) == (2, True)
    ask(slurm, *how, job)
    assert planparity("collect", project / "out", cwd=project.parent, env=slurm).returncode == 0
    assert [row["verdict"] for row in rows(project / "out")] == ["pass"] * 6
    wait_until(lambda: not alive(int(pid)))


def test_a_planner_edited_in_the_queue_is_not_run_under_its_old_name(slurm, project):
    write_config(
        project,
        {"slurm": {"memory": 1000, "options": {"hold": True}}},
        mine=script(project, "mine", WRITES_CHEAP),
    )
    planparity(*RUN, "--no-wait", cwd=project, env=slurm)
    (project / "mine.py").write_text("raise SystemExit(1)")
    ask(slurm, "scontrol", "release", ",".join(ask(slurm, "squeue", "-h", "-o%F").split()))
    done = planparity("collect", "out", cwd=project, env=slurm)
    assert (done.returncode, "changed after it was submitted" in done.stderr) == (2, True)


def test_a_wrong_partition_is_bad_input(slurm, project):
    write_config(project, {"slurm": {"partition": "nowhere"}})
    done = planparity("run", "roads", "--slurm", cwd=project, env=slurm)
    assert (done.returncode, "partition" in done.stderr) == (2, True)


def test_fuzzing_is_spread_over_jobs_and_collected_later(slurm, project):
    write_config(project, {"slurm": {"memory": 1000}}, lazy=script(project, "lazy", "plan.touch()"))
    words = ("-p", "lazy", "--tasks", "6", "--jobs", "2", "--shrink-budget", "3", "--out", "found")
    words += ("-p", "networkx", "--avoid", "comments")
    assert (
        planparity("fuzz", *words, "--slurm", "--no-wait", cwd=project, env=slurm).returncode == 3
    )
    done = planparity("collect", "found", cwd=project, env=slurm)
    assert (done.returncode, "6 tasks" in done.stdout) == (1, True), done.stdout
    assert planparity("run", "found/lazy", "-p", "lazy", cwd=project).returncode == 1


def test_options_hold_for_all_arrays_and_a_planner_may_log_beside_itself(slurm, project):
    (calls := project / "calls.txt").touch()
    body = f"open({str(calls)!r}, 'a').write(os.environ['SLURM_JOB_NAME'] + ' '); {WRITES_CHEAP}"
    options = {"job-name": "my run", "mem-per-cpu": "1000M", "exclusive": False, "hold": True}
    write_config(
        project,
        {"slurm": {"time": 3, "parallel": 1, "options": options}, "limits": {"time_limit": 80}},
        mine=script(project, "mine", body, guarantee="satisficing"),
    )
    command = [*COMMAND, "run", "roads", "-p", "mine", "--slurm"]
    with subprocess.Popen(
        command, cwd=project, env=os.environ | slurm, stderr=subprocess.PIPE, text=True
    ) as run:
        assert "scontrol release" in next(line for line in run.stderr if "JobHeldUser" in line)
        wait_until(lambda: len(ask(slurm, "squeue", "-h", "-o%F").split()) == 2)
        queued = sorted(ask(slurm, "squeue", "-h", "-o%F %K %E").splitlines(), key=len)
        (first, *tasks), (second, _, dependency) = map(str.split, queued)
        ask(slurm, "scontrol", "release", f"{first},{second}")
    assert (tasks[0], dependency.startswith(f"afterany:{first}")) == ("0-1%1", True)
    assert (run.returncode, calls.read_text().count("my run-planparity-")) == (0, 3)


@pytest.mark.parametrize("options", [{"array": "0-9"}, {"mem_per_cpu": "1G"}])
def test_an_option_that_clashes_is_bad_input(slurm, project, options):
    write_config(project, {"slurm": {"memory": 1000, "options": options}})
    done = planparity("run", "roads", "-p", "astar", "--slurm", cwd=project, env=slurm)
    assert (done.returncode, next(iter(options)) in done.stderr) == (2, True)


def test_a_failure_of_state_is_traced_to_its_earlier_task_in_a_later_job(slurm, tmp_path):
    for name, goal in (("a", 1), ("b", 2)):
        (tmp_path / f"{name}.toml").write_text(
            f"[graph]\nedges = [[0, 1, 1], [1, 2, 1]]\nstart = 0\ngoals = [{goal}]\n"
        )
    program = str(REPOSITORY / "tests/planners/stateful_finder.py")
    write_config(tmp_path, TABLES, mine={"serve": ["{python}", program, "keyed-by-start"]})
    done = planparity("run", "a.toml", "b.toml", "-p", "mine", "--slurm", cwd=tmp_path, env=slurm)
    assert done.returncode == 1 and "planparity run a.toml b.toml --jobs 1" in done.stdout
