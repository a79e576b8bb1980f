library(httr)  # install.packages("httr")
api <- paste0(Sys.getenv("IVS_SERVER"), "/api/v1/")

# Your algorithm goes here. This one keeps the three inputs most correlated with y.
choose_inputs <- function(X, y) names(X)[head(order(-abs(cor(X, y))), 3)]

results <- NULL
listing <- stop_for_status(GET(paste0(api, "datasets/?page_size=500")))
for (dataset in content(listing)$results) {
  zip <- tempfile()
  stop_for_status(RETRY("GET", dataset$download_url, write_disk(zip, overwrite = TRUE)))
  for (number in seq_len(dataset$replicates)) {
    file <- unz(zip, sprintf("%s_%02d.csv", dataset$name, number))
    data <- read.csv(file, check.names = FALSE, colClasses = "numeric")
    chosen <- choose_inputs(data[unlist(dataset$candidates)], data[[dataset$output]])
    results <- rbind(results, data.frame(
      dataset = dataset$name, replicate = number, selected = paste(chosen, collapse = " ")))
  }
  unlink(zip)
}
write.csv(results, "top_three.csv")

reply <- POST(paste0(api, "submissions/"),
  add_headers(Authorization = paste("Bearer", Sys.getenv("IVS_TOKEN"))),
  body = list(algorithm = "Top three correlations (R)", file = upload_file("top_three.csv")))
if (http_error(reply)) stop(content(reply, "text", encoding = "UTF-8"))
cat(content(reply)$page_url, "\n")
