package models

// Brand is a make in QAuto's catalog.
type Brand struct {
	ID           ID     `json:"id" jsonschema:"Brand id: a car's carBrandId."`
	Title        string `json:"title" jsonschema:"Brand name."`
	LogoFilename string `json:"logoFilename" jsonschema:"Logo file name."`
}

// Model is a model in QAuto's catalog.
type Model struct {
	ID         ID     `json:"id" jsonschema:"Model id: a car's carModelId."`
	CarBrandID ID     `json:"carBrandId" jsonschema:"Id of its brand."`
	Title      string `json:"title" jsonschema:"Model name."`
}

// Catalog is every brand and model, each in order of id.
type Catalog struct {
	Brands []Brand `json:"brands"`
	Models []Model `json:"models"`
}

// Manual is a link to a repair manual.
type Manual struct {
	Title string `json:"title" jsonschema:"The job and the model."`
	URL   string `json:"url" jsonschema:"Link to the PDF."`
}

// Instruction is QAuto's record of a repair manual.
type Instruction struct {
	ID          ID     `json:"id"`
	CarBrandID  ID     `json:"carBrandId"`
	CarModelID  ID     `json:"carModelId"`
	Filename    string `json:"filename"`
	Description string `json:"description"`
}
