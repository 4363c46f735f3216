// Rules prints the lasting rule in each message of its input, which is a JSON string a line.
package main

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"

	"spotter/internal/memory"
	"spotter/internal/text"
)

func main() {
	for messages := json.NewDecoder(os.Stdin); ; {
		var message string
		if err := messages.Decode(&message); err == io.EOF {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		rule, _ := memory.StatedRule(message)
		fmt.Println(text.JSON(rule, "", ""))
	}
}
