# Every Monday, the best bundles of the last four weeks, from a lake and back into it.
apiVersion: mining.paydirt.dev/v1alpha1
kind: MiningSchedule
metadata:
  name: weekly-bundles
spec:
  schedule: "0 6 * * MON"
  timeZone: Europe/London
  jobTemplate:
    spec:
      k: 20
      dataset:
        source:
          s3: {url: "s3://lake/sales/*.parquet", secretName: lake}
        columns: {transaction: [store, receipt], item: sku, label: product, quantity: quantity, unitProfit: margin}
        window: {column: sold_at, last: 4w, alignTo: Week}
      constraints: {minAffinity: "2", disjoint: true}
      output:
        formats: [CSV, HTML]
        s3: {url: "s3://lake/bundles/", secretName: lake}
