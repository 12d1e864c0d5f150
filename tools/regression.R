# Writes data/reference/regression_*.csv: phylogenetic regressions of made-up traits, by ape, nlme and lm.
# Run from the checkout's root: Rscript tools/regression.R
suppressPackageStartupMessages({
  library(ape)
  library(nlme)
})
set.seed(1)

trees <- list(
  finches = read.tree("data/finches/tree.nwk"),
  # Two polytomies, and tips at unequal depths.
  fossils = read.tree(text = paste0(
    "(((a:1,b:1.5,c:0.7):0.3,(d:0.1,e:0.6):1):2,((f:0.3,g:0.4):1,(h:1,(i:0.2,j:0.2):0.5):0.4):1.5,",
    "((k:0.5,l:0.8):1,(m:2,(n:0.4,o:0.9):1):0.5):1.5);"
  ))
)
formulas <- c("mass:diet", "diet + log(mass) + size", "size * diet")
responses <- paste0("y", 1:5)

# One gls fit for each response. A tip's variance is its depth.
fits_of <- function(labels, data, tree) {
  lapply(responses, function(y) {
    gls(reformulate(labels, y), data, corBrownian(1, tree, form = ~species), varFixed(~depth))
  })
}
residual_ss <- function(fits) sum(sapply(fits, function(fit) fit$sigma^2 * (fit$dims$N - fit$dims$p)))

# F for the true order and 4,999 shuffles of the reduced model's transformed residuals, refitted each time.
shuffled_f <- function(y, reduced, own, full) {
  null <- lm(y ~ reduced - 1)
  rss <- function(x, y) sum(.lm.fit(x, y)$residuals^2)
  fit <- fitted(null)
  left <- resid(null)
  sapply(0:4999, function(i) {
    y <- fit + left[if (i) sample(nrow(y)) else seq_len(nrow(y)), ]
    ((rss(reduced, y) - rss(own, y)) / (ncol(own) - ncol(reduced))) / (rss(full, y) / (nrow(y) - ncol(full)))
  })
}
effect_size <- function(f) {
  likelihood <- function(power) logLik(lm((f[-1]^power - 1) / power ~ 1)) + (power - 1) * sum(log(f[-1]))
  power <- optimize(likelihood, c(-2, 2), maximum = TRUE)$maximum # Box and Cox's
  scale((f^power - 1) / power)[1]
}

traits <- tables <- coefficients <- NULL
for (name in names(trees)) {
  tree <- trees[[name]]
  n <- Ntip(tree)
  evolved <- function() rTraitCont(tree, sigma = 1)
  data <- data.frame(
    species = tree$tip.label, size = 3 + evolved() / 5, mass = exp(2 + evolved() / 4),
    diet = sample(rep_len(c("fruit", "insects", "seeds"), n)), depth = diag(vcv(tree))
  )
  for (y in responses) data[[y]] <- evolved() + rnorm(1, 0, 2) * data$size + rnorm(1, 0, 0.4) * (data$diet == "seeds")
  traits <- rbind(traits, data.frame(
    tree = name, data[c("species", "mass", "diet", responses)], log_length = data$size,
    newick = c(write.tree(tree, digits = 15), rep("", n - 1))
  ))
  slopes <- sapply(setNames(fits_of(c("size", "diet"), data, tree), responses), coef)
  coefficients <- rbind(coefficients, data.frame(tree = name, coefficient = rownames(slopes), slopes))

  parts <- eigen(vcv(tree))
  whiten <- parts$vectors %*% (t(parts$vectors) / sqrt(parts$values))
  for (formula in formulas) {
    labels <- c("1", labels(terms(reformulate(formula))))
    runs <- lapply(seq_along(labels), function(k) labels[1:k])
    left <- sapply(runs, function(run) residual_ss(fits_of(run, data, tree)))
    x <- lapply(runs, function(run) whiten %*% model.matrix(reformulate(run), data))
    last <- length(runs)
    for (k in 2:last) {
      f <- shuffled_f(whiten %*% as.matrix(data[responses]), x[[k - 1]], x[[k]], x[[last]])
      df <- ncol(x[[k]]) - ncol(x[[k - 1]])
      ss <- left[k - 1] - left[k]
      row <- data.frame(
        tree = name, formula, term = labels[k], Df = df, SS = ss, Rsq = ss / left[1],
        F = ss / df / (left[last] / (n - ncol(x[[last]]))), Z = effect_size(f), p = mean(f >= f[1]),
        made_with = paste("ape", packageVersion("ape"), "nlme", packageVersion("nlme"))
      )
      stopifnot(all.equal(row$F, f[1])) # gls and lm agree
      tables <- rbind(tables, row)
    }
  }
}
for (part in c("traits", "tables", "coefficients")) {
  write.csv(get(part), sprintf("data/reference/regression_%s.csv", part), row.names = FALSE)
}
