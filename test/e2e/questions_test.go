//go:build e2e

package e2e

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
)

func TestFilterAndLookup(t *testing.T) {
	s := parallel(t)
	s.create(&corev1.ConfigMap{ObjectMeta: s.meta("products"), Data: map[string]string{"costs.csv": "code,cost\ntea,1\nbun,2\nsofa,9\n"}})
	job := s.apply("margins", `
k: 2
dataset:
  source:
    inline: |
      order,status,sku,units,price
      1,paid,tea,2,4
      1,,bun,1,3
      2,voided,sofa,1,500
      2,,tea,1,4
      3,paid,tea,1,4
  lookups:
    - source: {configMap: {name: products, key: costs.csv}}
      match: [{column: sku, equals: code}]
  orderColumns: [status]
  where: status <> 'voided'
  columns: {transaction: [order], item: sku, utility: units * (price - cost)}`)
	s.succeeds(job, []string{"9 2 tea", "7 1 bun tea"})
}
