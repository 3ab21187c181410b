"""The speed benchmark: `python -m tests.benchmarks.speed --help`. docs/performance.md explains the method.

`rows` says what is measured and draws its inputs. `turns` has the release and today's tree work on them by turns, each
in a process that runs `contender`. The work itself is in `frames`, `commands`, `collision`, `learning` and
`memory`.

This folder is copied into the release, so the work may use only names that both trees have. It goes through the command
line wherever it can.
"""
