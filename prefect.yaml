# `prefect deploy --all` registers these on a server of your own; `fsc serve` needs no file.
# There is no `pull` step on purpose: runs then start in this folder, so relative paths hold.
name: fsc

deployments:
  - name: default
    description: Run the lanes, check them, replay a sample of the history, and write the report.
    entrypoint: fsc_flows.flows.nightly
    work_pool: &pool
      name: fsc
    schedules:
      - cron: 0 2 * * *
        timezone: UTC

  - name: default
    description: Run lanes on demand.
    entrypoint: fsc_flows.flows.lane
    work_pool: *pool

  - name: default
    description: Run lanes with every ablation leg.
    entrypoint: fsc_flows.flows.sweep
    work_pool: *pool
