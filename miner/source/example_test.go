package source_test

import (
	"context"
	"fmt"
	"log"

	"paydirt.dev/paydirt/miner/source"
)

func ExampleJoin() {
	sales := source.Join(
		source.Bytes("monday.csv", []byte("order,item,profit\n1,tea,2.50\n")),
		source.Bytes("tuesday.csv", []byte("order,item,profit\n2,bun,1\n")),
	)
	files, err := sales.Files(context.Background(), source.Window{})
	if err != nil {
		log.Fatal(err)
	}
	for _, file := range files {
		fmt.Println(file.Name, file.Size)
	}
	// Output:
	// monday.csv 29
	// tuesday.csv 26
}
