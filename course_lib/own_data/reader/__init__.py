"""The steps of `read_table`, in the order that `course_lib.own_data.reader.table` takes them.

files           a path to a `Grid` of text cells, through text_files or workbooks
header          the row of names
rows            the rows that are data; totals finds those that only sum up others
values          each column's text to a `Reading`, through numbers, dates, durations, labels
                and missing
pandas_code     plain pandas that does the same
labelled_files  all of these at once for SPSS and Stata, whose columns have types already

A step that cannot tell raises a `QuestionError`, with the keywords that settle each case.
"""
