package miningjob

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"paydirt.dev/paydirt/api/v1alpha1"
)

var stages = []string{v1alpha1.StageReading, v1alpha1.StageSearching, v1alpha1.StageMerging, v1alpha1.StageWriting}

// progress sums up the shards' reports at the stage of the one furthest behind. It is nil while no
// miner is at work.
func (o *observation) progress() *v1alpha1.Progress {
	if !slices.ContainsFunc(o.shards, shard.mining) {
		return nil
	}
	var reports []*v1alpha1.Progress
	behind, ahead := len(stages), 0
	for _, s := range o.shards {
		switch {
		case s.delivered:
			ahead++
		case s.reported() != nil:
			reports = append(reports, s.reported())
			behind = min(behind, slices.Index(stages, s.reported().Stage))
		}
	}
	if len(reports) == 0 {
		return nil
	}
	sum := &v1alpha1.Progress{Stage: stages[behind]}
	percents, estimated := 100*ahead, false
	for _, report := range reports {
		if report.Stage != sum.Stage {
			percents += 100
		} else if report.Percent != nil {
			percents, estimated = percents+int(*report.Percent), true
		}
		sum.Advice = cmp.Or(sum.Advice, report.Advice)
		if amount(report.Border) > amount(sum.Border) {
			sum.Border = report.Border
		}
	}
	if estimated {
		sum.Percent = new(int32(percents / len(o.shards)))
	}
	for _, s := range o.shards {
		if report := s.reported(); report != nil {
			sum.Nodes += report.Nodes
		}
	}
	return sum
}

// amount is exact enough to choose which border to show.
func amount(border string) float64 {
	value, _ := strconv.ParseFloat(border, 64)
	return value
}

// activity puts the progress in words, for `kubectl get`.
func (o *observation) activity() string {
	words, progress := "working", o.progress()
	if progress != nil {
		words = strings.ToLower(progress.Stage)
		if progress.Percent != nil {
			words += fmt.Sprintf(", %d%%", *progress.Percent)
		}
	}
	if count := len(o.shards); count > 1 {
		words += fmt.Sprintf("; %d of %d shards done", count-len(o.unfinished()), count)
	}
	if progress != nil && progress.Advice != "" {
		words += ": " + progress.Advice
	}
	return words
}
