package toolkit

import (
	"context"
	"reflect"
	"strings"
	"testing"

	"qauto-mcp/internal/models"
)

var sampleSpec = Spec{Name: "sample", Toolset: models.CarTools, Effect: Reads}

func toolOf[In, Data any](spec Spec) Tool {
	return NewTool(spec, func(context.Context, models.Caller, In) (*Result[Data], error) { return nil, nil })
}

func promptOf[In any]() Prompt {
	spec := PromptSpec{Name: "sample", Toolset: models.CarTools}
	return NewPrompt(spec, func(context.Context, models.Caller, In) (string, error) { return "", nil })
}

func resourceAt(uri string) Resource { return Resource{ResourceSpec: ResourceSpec{URI: uri}} }

func TestAMistakeInADeclarationIsToldInASentence(t *testing.T) {
	type (
		none      struct{}
		withLimit struct {
			Count int `json:"count" minimum:"1"`
		}
		withEnum struct {
			Unit string `json:"unit" jsonschema:"Such as a:\"b\"." enum:"km,ml"`
		}
		withOptions struct {
			Count int `json:"count" jsonschema:"minimum=1"`
		}
		withMap struct {
			Prices map[string]int `json:"prices"`
		}
		withDefault struct {
			Unit string `json:"unit,omitempty" default:"km"`
		}
		tree struct{ Children []tree }
	)
	good, shortened := toolOf[none, int](sampleSpec), sampleSpec
	shortened.WithoutLogbook = ShortForm[sampleArgs]("")
	tools := func(tools ...Tool) Kit { return Kit{Tools: tools} }

	for want, kit := range map[string]Kit{
		"tool sample is declared twice":        tools(good, good),
		"tag minimum on Count":                 tools(toolOf[withLimit, int](sampleSpec)),
		"tag enum on Unit":                     tools(toolOf[none, map[string][]withEnum](sampleSpec)),
		"minimum=1":                            tools(toolOf[withOptions, int](sampleSpec)),
		"prices of type map[string]int":        tools(toolOf[withMap, int](sampleSpec)),
		"default for unit":                     tools(toolOf[withDefault, int](sampleSpec)),
		"field plate, which would be ignored":  tools(toolOf[struct{ plate string }, int](sampleSpec)),
		"takes a int":                          tools(toolOf[int, int](sampleSpec)),
		"tree inside itself":                   tools(toolOf[none, tree](sampleSpec)),
		"would lose the argument expenseId":    tools(toolOf[none, int](shortened)),
		"add car! needs a Name":                tools(toolOf[none, int](Spec{Name: "add car!"})),
		"needs a Toolset":                      tools(toolOf[none, int](Spec{Name: "a", Toolset: "mine"})),
		"has no Effect":                        tools(toolOf[none, int](Spec{Name: "a", Toolset: models.CarTools})),
		"prompt sample is declared twice":      {Prompts: []Prompt{promptOf[none](), promptOf[none]()}},
		"prompt sample has the tag enum":       {Prompts: []Prompt{promptOf[withEnum]()}},
		"resource a://b is declared twice":     {Resources: []Resource{resourceAt("a://b"), resourceAt("a://b")}},
		"resource a://{id}/models needs a URI": {Resources: []Resource{resourceAt("a://{id}/models")}},
	} {
		if err := kit.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}

	// A prompt may have the name of a tool.
	sound := Kit{Tools: []Tool{toolOf[sampleArgs, models.Car](sampleSpec)}, Prompts: []Prompt{promptOf[none]()}}
	if err := sound.Check(); err != nil {
		t.Error(err)
	}
}

// The structs are made here, because go vet refuses them in source.
func TestAFieldThatGoWouldIgnoreIsAMistake(t *testing.T) {
	text := reflect.TypeFor[string]()
	mistakes := map[reflect.Type]string{
		reflect.StructOf([]reflect.StructField{{Name: "plate", PkgPath: "a", Type: text, Tag: `json:"plate"`}}): "capital",
		reflect.StructOf([]reflect.StructField{
			{Name: "A", Type: text, Tag: `json:"a"`}, {Name: "B", Type: text, Tag: `json:"a"`},
		}): "both A and B",
	}
	for _, tag := range []reflect.StructTag{
		`json: "x"`, `json:x`, `json:"x`, `json:"x, omitempty"`, `json:"x,omitemty"`, `json:"x" json:"y"`,
		`json:"x" jsonschema:"Like \d."`, `json:"x" jsonschema:"Say "a"."`,
	} {
		mistakes[reflect.StructOf([]reflect.StructField{{Name: "X", Type: text, Tag: tag}})] = "malformed tag on X"
	}
	for mistake, want := range mistakes {
		takes, returns := toolOf[struct{}, int](sampleSpec), toolOf[struct{}, int](sampleSpec)
		takes.in, returns.out = mistake, reflect.SliceOf(mistake)
		for _, tool := range []Tool{takes, returns} {
			if err := (&Kit{Tools: []Tool{tool}}).Check(); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %s", mistake, err, want)
			}
		}
	}
}

func TestAMapInAResultKeepsTheTypeOfItsValues(t *testing.T) {
	for want, tool := range map[string]Tool{
		`{"type":"integer"}`:                          toolOf[struct{}, map[string]int](sampleSpec),
		`{"type":"array","items":{"type":"boolean"}}`: toolOf[struct{}, map[string][]bool](sampleSpec),
		`null`: toolOf[struct{}, map[string]any](sampleSpec), // some hosts refuse the schema true
	} {
		if got, err := JSON(tool.outputSchema(Mode{}).Properties["data"].AdditionalProperties); got != want {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
}

func TestAPromptListsWhichArgumentsAreRequired(t *testing.T) {
	listed, _ := new(Kit).bindPrompt(promptOf[sampleArgs]())
	for _, argument := range listed.Arguments {
		if argument.Required != (argument.Name == "expenseId") {
			t.Errorf("%s is required: %t", argument.Name, argument.Required)
		}
	}
}
