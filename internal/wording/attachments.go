package wording

import (
	"fmt"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// File reads `"invoice.pdf" (application/pdf, 84 KiB)`. Anyone may have chosen the name, so it is in quotes.
func File(file models.File) string {
	return fmt.Sprintf("%q (%s, %d KiB)", file.Name, file.Type, (file.Size+1023)>>10)
}

// Holder reads "cost 12 of Audi TT", or "Audi TT" for a file of the car itself.
func Holder(file models.File, car string) string {
	if file.Kind == models.CarKind {
		return car
	}
	return fmt.Sprintf("%s %d of %s", file.Kind, file.RecordID, car)
}

// FilesNotExported keeps a workbook from passing for a copy of everything. It is empty for no files.
func FilesNotExported(count int) string {
	if count == 0 {
		return ""
	}
	return "It does not hold the " + words.Count(count, "attached file") + ": for those, export as zip."
}

// filesLeftOut accounts for the files of a workbook that do not come in.
func (in Import) filesLeftOut() string {
	switch named := words.Count(len(in.File.Files), "attached file"); {
	case len(in.File.Files) > 0 && len(in.Plan.Files) == 0:
		return fmt.Sprintf("The workbook names %s. To bring those in too, import the zip that it came in.", named)
	case len(in.File.Files) > 0 && in.Plan.FillsOnly:
		return fmt.Sprintf("Left out: %s, which only a logbook keeps.", named)
	case in.Plan.LeftOutFiles > 0:
		return fmt.Sprintf("Left out with their rows: %s.", words.Count(in.Plan.LeftOutFiles, "attached file"))
	}
	return ""
}

func attachmentRefusal(broken logbook.Violation) error {
	switch v := broken.(type) {
	case logbook.FileTooLarge:
		return invalid("The file is larger than %d MiB, the limit of one file. Make a smaller copy.", models.MaxFileBytes>>20)
	case logbook.WrongFileType:
		return invalid("By its content the file is %s. Only JPEG, PNG, WebP, HEIC and PDF are kept.", v.Type)
	case logbook.NoRoomForFiles:
		err := refused("A garage holds at most %d MiB of files, and %d of them.",
			models.MaxGarageFileBytes>>20, models.MaxGarageFiles)
		return models.Advise(err, "delete_file", "Make room with delete_file.")
	case logbook.TooManyFiles:
		err := refused("A %s can have at most %d files.", v.Kind, models.MaxFilesOfRecord)
		return models.Advise(err, "delete_file", "Remove one with delete_file first.")
	}
	return nil
}
