package report_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"paydirt.dev/paydirt/miner"
	"paydirt.dev/paydirt/miner/dataset"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/report"
	"paydirt.dev/paydirt/miner/result"
	"paydirt.dev/paydirt/miner/source"
)

const (
	products = "@ITEM=1=Tea\n@ITEM=2=Scone\n@ITEM=3=Jam\n"
	monday   = products + "1 2:5.5:3 2.5\n1 2 3:7:3 2.5 1.5\n1 2:8:3 5\n3:1.5:1.5\n"
	tuesday  = products + "1 2:5.5:3 2.5\n2 3:13:10 3\n"
)

func topTwo(transactions string) *result.Result {
	data := dataset.Spec{Table: dataset.Table{Source: source.Bytes("sales.txt", []byte(transactions))}}
	found, err := miner.Run(context.Background(), data, miner.Options{Query: query.Query{K: 2}})
	if err != nil {
		log.Fatal(err)
	}
	return found
}

func ExampleWrite() {
	if err := report.Write(os.Stdout, report.Table, topTwo(monday), report.Options{Width: 80}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// #  UTILITY  SUPPORT  ITEMS
	// 1       19        3  Tea [1] + Scone [2]
	// 2       10        3  Scone [2]
}

func ExampleNotes() {
	for _, note := range report.Notes(topTwo(monday), report.Options{}) {
		fmt.Println(note)
	}
	// Output: 2 itemsets from 4 transactions (8 lines, 3 items, total utility 22)
}

func ExampleDiff() {
	diff := report.NewDiff(topTwo(monday), topTwo(tuesday))
	if err := diff.Write(os.Stdout, report.Table, report.Options{}); err != nil {
		log.Fatal(err)
	}
	// Output:
	//  CHANGE  #  WAS   UTILITY   +/-  ITEMS
	//     new  1    -      13.0     -  Scone [2] + Jam [3]
	// changed  2    2      12.5  +2.5  Scone [2]
	//    gone  -    1  was 19.0     -  Tea [1] + Scone [2]
}
