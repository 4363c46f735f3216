// Stopwatch runs a command, and prints on standard error the milliseconds from
// its start to its exit. Timing it from Node would add the cost of forking
// Node, which is a large part of a process that takes five milliseconds.
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"time"
)

func main() {
	cmd := exec.Command(os.Args[1], os.Args[2:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		log.Fatal(err)
	}
	fmt.Fprintln(os.Stderr, time.Since(start).Seconds()*1000)
}
