// Stopwatch runs a command, and prints on standard error the milliseconds from
// its start to its exit, and those of CPU that it used. Timing it from Node would
// add the cost of forking Node, which is a large part of a five-millisecond process.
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
	wall, cpu := time.Since(start), cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()
	fmt.Fprintln(os.Stderr, wall.Seconds()*1000, cpu.Seconds()*1000)
}
