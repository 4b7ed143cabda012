// Command bare is the floor: it parses a request, asks QAuto, and passes the bytes on undecoded.
// It is no conforming MCP server.
package main

import (
	"context"
	"encoding/json"
	"io"
	"log"
	"net/http"
	"os"

	"qauto-mcp/bench/peers/peer"
)

type request struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
}

type response struct {
	JSONRPC string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id"`
	Result  any             `json:"result"`
}

type toolResult struct {
	Content           []textContent   `json:"content"`
	StructuredContent json.RawMessage `json:"structuredContent"`
}

type textContent struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

func main() {
	p := peer.FromFlags()
	if p.Address != "" {
		log.Fatal(http.ListenAndServe(p.Address, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			if err := answer(r.Context(), p, json.NewDecoder(r.Body), w); err != nil {
				http.Error(w, err.Error(), http.StatusInternalServerError)
			}
		})))
	}
	for in := json.NewDecoder(os.Stdin); in.More(); {
		if err := answer(context.Background(), p, in, os.Stdout); err != nil {
			log.Fatal(err)
		}
	}
}

func answer(ctx context.Context, p *peer.Peer, in *json.Decoder, out io.Writer) error {
	var asked request
	if err := in.Decode(&asked); err != nil || asked.ID == nil {
		return err
	}
	reply := response{JSONRPC: "2.0", ID: asked.ID, Result: struct{}{}}
	switch asked.Method {
	case "tools/list":
		reply.Result = json.RawMessage(`{"tools":[{"name":"get_cars","inputSchema":{"type":"object"}}]}`)
	case "tools/call":
		cars, err := p.RawCars(ctx)
		if err != nil {
			return err
		}
		reply.Result = toolResult{Content: []textContent{{Type: "text", Text: string(cars)}}, StructuredContent: cars}
	}
	return json.NewEncoder(out).Encode(reply)
}
