package faults

import (
	"bufio"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"

	"qauto-mcp/internal/testkit"
)

// messageWith is a call of get_cars with an argument that the server drops.
func messageWith(value string) string {
	return `{"jsonrpc":"2.0","id":7,"method":"tools/call",` +
		`"params":{"name":"get_cars","arguments":{"padding":` + value + `}}}`
}

func messageOfSize(size int) string {
	return messageWith(`"` + strings.Repeat("x", size-len(messageWith(`""`))) + `"`)
}

// denseMessageOfSize has as many JSON values as fit, which cost a parser far more than one long string.
func denseMessageOfSize(size int) string {
	room := size - len(messageWith("[0]"))
	return messageWith("[" + strings.Repeat("0,", room/2) + strings.Repeat(" ", room%2) + "0]")
}

func messageOfDepth(depth int) string {
	const envelope = 3
	return messageWith(strings.Repeat("[", depth-envelope) + strings.Repeat("]", depth-envelope))
}

func TestLimitsOfAMessage(t *testing.T) {
	t.Parallel()
	const served, mostMiB = `"status":"ok"`, 600
	type exchange func(message string) (reply string)
	transports := map[string]func(*testing.T) exchange{
		"stdio": func(t *testing.T) exchange {
			command := testkit.Command(t, nil)
			in, err := command.StdinPipe()
			must(t, err)
			out, err := command.StdoutPipe()
			must(t, err)
			must(t, command.Start())
			t.Cleanup(func() { must(t, in.Close()); must(t, command.Wait()) })
			bounded(t, command.Process, mostMiB)
			lines := bufio.NewReader(out)
			send := func(message string) string {
				_, err := io.WriteString(in, message+"\n")
				must(t, err)
				reply, err := lines.ReadString('\n')
				must(t, err)
				return reply
			}
			send(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25",` +
				`"capabilities":{},"clientInfo":{"name":"test","version":"1"}}}`)
			return send
		},
		"HTTP":          func(t *testing.T) exchange { return overHTTP(t, mostMiB, false) },
		"HTTP, chunked": func(t *testing.T) exchange { return overHTTP(t, mostMiB, true) },
	}
	for name, connect := range transports {
		t.Run("depth on "+name, func(t *testing.T) {
			send := connect(t)
			testkit.Mentions(t, send(messageOfDepth(65)), `"id":7`, `"error"`, "64")
			testkit.Mentions(t, send(messageOfDepth(100_000)), `"id":7`, `"error"`, "64")
			testkit.Contains(t, send(messageOfDepth(64)), served)
		})
		t.Run("size on "+name, func(t *testing.T) {
			skipUnderRace(t)
			send := connect(t)
			testkit.Mentions(t, send(messageOfSize(16*mebibyte+1)), `"id":7`, `"error"`, "16 MiB")
			testkit.Contains(t, send(messageOfSize(testkit.Size(mebibyte, 16*mebibyte, 16*mebibyte))), served)
			testkit.Contains(t, send(denseMessageOfSize(testkit.Size(mebibyte, 16*mebibyte, 16*mebibyte))), served)
		})
	}
}

func overHTTP(t *testing.T, mostMiB int, chunked bool) func(string) string {
	server := testkit.ServeHTTP(t, nil)
	bounded(t, server.Process, mostMiB)
	crowd := testkit.NewCrowd(t, server.URL)
	return func(message string) string {
		var body io.Reader = strings.NewReader(message)
		if chunked {
			body = io.MultiReader(body) // hides the length
		}
		status, reply := crowd.Post(nil, body)
		testkit.Equal(t, status == http.StatusOK, strings.Contains(reply, `"result"`))
		return reply
	}
}

func TestManyOfTheLargestMessagesAtOnce(t *testing.T) {
	t.Parallel()
	needLarge(t)
	server := testkit.ServeHTTP(t, nil)
	bounded(t, server.Process, 900)
	crowd, message := testkit.NewCrowd(t, server.URL), messageOfSize(16*mebibyte)
	var sending sync.WaitGroup
	for range testkit.Size(0, 4, 32) {
		sending.Go(func() {
			if status, reply := crowd.Post(nil, strings.NewReader(message)); status != http.StatusOK {
				testkit.Equal(t, status, http.StatusServiceUnavailable)
				testkit.Mentions(t, reply, "12") // the limit on large messages at once
			}
		})
	}
	sending.Wait()
	testkit.Equal(t, crowd.Call(nil, "get_cars", nil).Status, "ok")
}
