"""Large experiments, a row of CSV for each job.

A `study` says what the jobs are and does them: `rules`, `ships`, `census`, `mazes`, `players`.
`running` hands the jobs that the `ledger` lacks to `workers`, here or on a cluster.
"""
