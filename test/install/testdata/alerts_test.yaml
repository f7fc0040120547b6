rule_files: [rules.yaml]
tests:
  - interval: 1m
    input_series:
      - {series: 'paydirt_jobs{namespace="shop", phase="Succeeded", reason="Succeeded"}', values: 5x30}
      - {series: 'paydirt_jobs{namespace="shop", phase="Pending", reason="Queued"}', values: 1x30}
      - {series: 'paydirt_jobs{namespace="shop", phase="Pending", reason="SecretNotFound"}', values: 1x30}
      - {series: 'paydirt_job_failed{namespace="lab", miningjob="trial", reason="OutOfMemory"}', values: _x9 1x20}
      # This schedule recovers, and keeps its failed job as history.
      - {series: 'paydirt_schedule_failed{namespace="shop", schedule="daily", miningjob="daily-1", reason="Timeout"}', values: _x6 1x3 stale}
      - {series: 'paydirt_jobs{namespace="shop", phase="Failed", reason="Timeout"}', values: _x6 1x23}
      - {series: 'leader_election_master_status{name="paydirt.mining.paydirt.dev"}', values: 1x9 0x20}
    promql_expr_test:
      - {expr: 'ALERTS{alertstate="firing"}', eval_time: 5m, exp_samples: []}
      - expr: count by (miningjob) (ALERTS{alertname="PaydirtJobFailed", alertstate="firing"})
        eval_time: 7m
        exp_samples: [{labels: '{miningjob="daily-1"}', value: 1}]
      - expr: count by (alertname, namespace, miningjob, reason) (ALERTS{alertstate="firing"})
        eval_time: 25m
        exp_samples:
          - {labels: '{alertname="PaydirtJobFailed", namespace="lab", miningjob="trial", reason="OutOfMemory"}', value: 1}
          - {labels: '{alertname="PaydirtJobCannotStart", namespace="shop", reason="SecretNotFound"}', value: 1}
          - {labels: '{alertname="PaydirtOperatorHasNoLeader"}', value: 1}
  - interval: 1m
    input_series:
      - {series: 'paydirt_schedule_delayed{namespace="shop", schedule="daily", reason="JobActive"}', values: 1x70}
    promql_expr_test:
      - expr: count by (schedule) (ALERTS{alertname="PaydirtScheduleDelayed", alertstate="firing"})
        eval_time: 65m
        exp_samples: [{labels: '{schedule="daily"}', value: 1}]
