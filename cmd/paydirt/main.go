// Command paydirt mines high-utility itemsets on this machine, with no cluster.
package main

import (
	"os"
	// Windows has no time zone database of its own.
	_ "time/tzdata"

	"paydirt.dev/paydirt/internal/cli"
	"paydirt.dev/paydirt/internal/cli/console"
	"paydirt.dev/paydirt/internal/memory"
)

func main() {
	memory.Pace()
	terminal := console.Standard()
	terminal.Main(cli.NewCommand(terminal), os.Args[1:])
}
