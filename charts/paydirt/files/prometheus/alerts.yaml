apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: alerts
spec:
  groups:
    - name: paydirt
      rules:
        - alert: PaydirtJobFailed
          expr: max by (namespace, miningjob, reason) (paydirt_job_failed or paydirt_schedule_failed) > 0
          labels: {severity: warning}
          annotations:
            summary: The MiningJob {{ $labels.namespace }}/{{ $labels.miningjob }} has failed with {{ $labels.reason }}.
            description: kubectl get miningjobs,miningschedules -n {{ $labels.namespace }} shows the cause.
        - alert: PaydirtJobCannotStart
          expr: max by (namespace, reason) (paydirt_jobs{phase="Pending", reason!~"Starting|Queued|Preempted"}) > 0
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: A MiningJob in {{ $labels.namespace }} has been waiting for 15 minutes with {{ $labels.reason }}.
            description: kubectl get miningjobs -n {{ $labels.namespace }} shows what it waits for.
        - alert: PaydirtScheduleDelayed
          expr: max by (namespace, schedule, reason) (paydirt_schedule_delayed) > 0
          for: 1h
          labels: {severity: warning}
          annotations:
            summary: A slot of the MiningSchedule {{ $labels.namespace }}/{{ $labels.schedule }} has been held up for an hour.
            description: kubectl describe miningschedule -n {{ $labels.namespace }} {{ $labels.schedule }} shows what it waits for.
        - alert: PaydirtOperatorHasNoLeader
          expr: absent(leader_election_master_status{name="paydirt.mining.paydirt.dev"} == 1)
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: No Paydirt operator has been at work for 10 minutes.
            description: Jobs and schedules do not start, and results do not reach the status.
