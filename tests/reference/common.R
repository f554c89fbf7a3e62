# What both scripts start from: the course's data, by way of Python, and no rows of results yet.
load_data <- function(name) {
  file <- tempfile(fileext = ".csv")
  code <- "import sys, course_lib; course_lib.load(sys.argv[1]).to_csv(sys.argv[2], index=False)"
  stopifnot(system2("python", shQuote(c("-c", code, name, file))) == 0)
  read.csv(file, na.strings = "", stringsAsFactors = TRUE)
}

rows <- list()
