data <- read.csv(commandArgs(TRUE)[1], check.names = FALSE)
X <- data[-c(1, ncol(data))]  # the first column is ID, and the last is the output
y <- data[[ncol(data)]]
cat(names(X)[head(order(-abs(cor(X, y))), 3)])
