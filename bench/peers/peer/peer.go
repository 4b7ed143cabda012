// Package peer is what the one-tool servers share: their flags, and their one request to QAuto.
package peer

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/http"
)

// Description is that of get_cars.
const Description = "List the cars in the user's garage."

// Car is a car as QAuto sends it.
type Car struct {
	ID               int    `json:"id"`
	CarBrandID       int    `json:"carBrandId"`
	CarModelID       int    `json:"carModelId"`
	InitialMileage   int    `json:"initialMileage"`
	UpdatedMileageAt string `json:"updatedMileageAt"`
	CarCreatedAt     string `json:"carCreatedAt"`
	Mileage          int    `json:"mileage"`
	Brand            string `json:"brand"`
	Model            string `json:"model"`
	Logo             string `json:"logo"`
}

// Cars is QAuto's reply to GET /cars, and the tool's result.
type Cars struct {
	Status string `json:"status"`
	Data   []Car  `json:"data"`
}

// Peer is one server's settings and its client of QAuto.
type Peer struct {
	// Address is where to serve HTTP. It is empty on stdio.
	Address string
	baseURL string
	client  *http.Client
}

// FromFlags reads the command line.
func FromFlags() *Peer {
	const keptConnections = 100 // as many as qauto-mcp keeps
	p := &Peer{client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: keptConnections}}}
	flag.StringVar(&p.baseURL, "backend", "", "QAuto's base `URL`")
	flag.StringVar(&p.Address, "listen", "", "serve HTTP at this `address` instead of stdio")
	flag.Parse()
	return p
}

// RawCars returns QAuto's reply as it came, for one fixed account.
func (p *Peer) RawCars(ctx context.Context) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, p.baseURL+"/cars", nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Cookie", "sid=peer")
	response, err := p.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("QAuto answered %s", response.Status)
	}
	return io.ReadAll(response.Body)
}

// Cars returns QAuto's reply decoded.
func (p *Peer) Cars(ctx context.Context) (cars Cars, err error) {
	body, err := p.RawCars(ctx)
	if err == nil {
		err = json.Unmarshal(body, &cars)
	}
	return cars, err
}
