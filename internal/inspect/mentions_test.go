package inspect

import (
	"fmt"
	"testing"
)

// garageSaying has one of everything, and a last tool with this description.
func garageSaying(description string) string {
	const labels = `"title":"T","description":"d"`
	return `{"resources":[{"name":"car_catalog","uri":"qauto://cars/catalog",` + labels + `}],` +
		`"resourceTemplates":[{"name":"car_brand","uriTemplate":"qauto://cars/brands/{brand_id}",` + labels + `}],` +
		`"prompts":[{"name":"analyze_cars",` + labels + `}],` +
		`"tools":[` + describedTool("get_cars", "Shows the garage.", "") + "," + describedTool("t", description, "") + `]}`
}

func TestNamesThatTheServerLacks(t *testing.T) {
	for rule, descriptions := range map[string][]string{
		"unknown-tool": {
			"Call list_brands first.",
			"Takes an id from `getBrands`.",
			"See the brand_lookup tool.",
			"Takes an id returned by list_brands.",
			"The ids are those that delete_car takes.",
			"Call login first.",
			"Use signin first.",
			"Run brands_list first.",
			"Скористайся brands_list.",
			"Takes a brand, e.g. BMW. Then use list_brands.",
			"Спочатку виклич list_brands.",
			"Ідентифікатор повертає list_brands.",
			"Перед цим викличте signin.",
			"Сначала вызови brand_lookup.",
			"Rufe zuerst list_brands auf.",
			"Primero usa «list_brands».",
			"先调用list_brands获取品牌。",
		},
		"unknown-prompt": {
			"For analysis use prompt analyse_garage.",
			"See the `review` prompt.",
			"Для аналізу є промпт review_fuel.",
		},
		"unknown-resource": {
			"Ids are in qauto://cars/catalogue.",
			"Ids are in (qauto://cars/models/{id}).",
			"Ids are in qauto://car/brands/1.",
			"Read garage://cars first.",
			"Довідник: garage://cars",
			"Read the brand_list resource first.",
		},
	} {
		for _, description := range descriptions {
			t.Run(description, func(t *testing.T) {
				wantFindings(t, mustRead(t, garageSaying(description)), rule+" at tool t")
			})
		}
	}
}

func TestNamesThatAreNotMissing(t *testing.T) {
	for _, description := range []string{
		"Call get_cars first, for a get_cars-style list.",
		"Спочатку виклич get_cars, а потім промпт analyze_cars.",
		"Filter with search_term.",
		"The system prompt text_only is not needed.",
		"Бронює столик. Поле set_menu у відповіді показує, чи є комплексне меню.",
		"Das Feld list_price zeigt den Preis.",
		"Newest first, sorted by update_time.",
		"Сортує за update_time і car_id у режимі read_only.",
		"Dates are compared with getTime().",
		"Returns create_time, sorted by car_id.",
		"Use the built-in tool in read-only mode, with a follow-up prompt.",
		"Call this first. Call it once.",
		"Strategy: create_new, update_existing",
		"Використовуй snake_case або `json`.",
		"Needs the write_cars permission.",
		"The name of an event, e.g. add_payment or delete_cars.",
		"Runs code:\n```\nuse get_page()\n```\nor page.get_cars_now() from lib/get_data.py",
		"Read qauto://cars/catalog, qauto://cars/brands/7, qauto://cars/brands/{id} or `qauto://cars/brands/<id>`.",
		"Read **qauto://cars/catalog**, or all under qauto://cars/, qauto://cars/* or qauto://...",
		"See https://example.com/docs, and read file:///tmp/cars or postgres://localhost/cars.",
		"Opens a link of the form myapp://cars/1 in the app.",
	} {
		t.Run(description, func(t *testing.T) { wantFindings(t, mustRead(t, garageSaying(description))) })
	}
}

func TestAMissingToolIsAWarningOnlyWhereItIsSure(t *testing.T) {
	for want, descriptions := range map[Severity][]string{
		Warning: {
			"Call list_brands first.",
			"Спочатку виклич list_brands.",
			"Takes an id returned by list_brands.",
			"Book a table for the evening. Para anular, usa cancel_booking.",
			"Rufe zuerst list_brands auf.",
			"Runs SQL. See the table_info tool.",
			"Runs SQL. Call list_cars first.",
		},
		Hint: {
			"Runs Python in a sandbox. Use read_csv to load files.",
			"Use read_csv from polars.",
			"Run a read-only SQL query. Use date_trunc to group by month, and call json_extract for JSON columns.",
			"For JSON, call json_extract on it.",
			"Works with read_csv.",
			"Відповідь містить set_menu.",
		},
	} {
		for _, description := range descriptions {
			if findings := mustRead(t, garageSaying(description)).Findings; len(findings) != 1 || findings[0].Severity != want {
				t.Errorf("%s: %+v, want a %s", description, findings, want)
			}
		}
	}
}

func TestToolsBehindADispatcherAreOnlyHints(t *testing.T) {
	findings := reviewTools(t, describedTool("execute_tool", "Runs one by name. Call list_brands first.", "")).Findings
	if len(findings) != 1 || findings[0].Severity != Hint {
		t.Errorf("%+v", findings)
	}
}

func TestAListThatWasNotSavedLacksNothing(t *testing.T) {
	tools := describedTool("t", "Read qauto://cars/catalog, use prompt review_fuel and call list_brands.", "")
	wantFindings(t, mustRead(t, fmt.Sprintf(`{"tools":[%s]}`, tools)), "unknown-tool at tool t")
	wantFindings(t, mustRead(t, fmt.Sprintf(`{"tools":[%s],"nextCursor":"2"}`, tools)))
	wantFindings(
		t,
		reviewTools(t, tools),
		"unknown-prompt at tool t",
		"unknown-tool at tool t",
		"unknown-resource at tool t",
	)
}
