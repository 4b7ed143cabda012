package toolkit

import (
	"strings"
	"testing"

	"qauto-mcp/internal/models"
)

func TestAnAppIsOfferedWithAnyOfItsTools(t *testing.T) {
	const app = "ui://sample"
	tools := []Tool{
		{Spec: Spec{Toolset: models.FuelTools, Options: Options{App: app}}},
		{Spec: Spec{Toolset: models.CarTools, Options: Options{App: app}}},
		{Spec: Spec{Toolset: models.FileTools}},
	}
	for toolsets, want := range map[string]bool{"fuel": true, "cars": true, "fuel cars": true, "files": false} {
		kit := Kit{Mode: Mode{Toolsets: strings.Fields(toolsets)}, Tools: tools}
		if got := kit.offersResource(Resource{ResourceSpec: ResourceSpec{URI: app}}); got != want {
			t.Errorf("with %s the app is offered: %t, want %t", toolsets, got, want)
		}
		if !kit.offersResource(Resource{ResourceSpec: ResourceSpec{URI: "qauto://other"}}) {
			t.Errorf("with %s a resource of no tool is not offered", toolsets)
		}
	}
}
