# Writes data/reference/: what ape, phytools, phylolm and nlme give on made-up traits.
# Run from the checkout's root: Rscript tools/reference.R
suppressPackageStartupMessages({
  library(ape)
  library(phytools)
  library(phylolm)
  library(nlme)
})
set.seed(1)

trees <- list(
  finches = read.tree("data/finches/tree.nwk"),
  # Two polytomies, an inner and a terminal branch of length zero, and tips at unequal depths.
  awkward = read.tree(text = paste0(
    "(((a:1,b:1.5,c:0.7):0,(d:0,e:0.6):1):2,((f:0.3,g:0.4):1,(h:1,(i:0.2,j:0.2):0.5):0.4):1.5,",
    "(k:0.5,l:0.8):2.5);"
  ))
)
clades <- list(finches = c("Certhidea_fusca", "Geospiza_fortis"), awkward = c("f", "j"))

# Branch lengths times their rates, with each tip's sampling variance added to its branch.
stretched <- function(tree, rates, noise) {
  tips <- match(seq_len(Ntip(tree)), tree$edge[, 2])
  tree$edge.length <- rates * tree$edge.length
  tree$edge.length[tips] <- tree$edge.length[tips] + noise
  tree
}

minimum <- function(start, deviance, lower = -Inf, upper = Inf) {
  exp(nlminb(log(start), function(p) deviance(exp(p)), lower = log(pmax(lower, 0)), upper = log(upper))$par)
}

# Brownian motion whose rates are `rates(p)`. The restricted likelihood is that of the independent contrasts.
fit_brownian <- function(tree, x, noise, rates, start) {
  best <- minimum(start, function(p) {
    contrasts <- pic(x, multi2di(stretched(tree, rates(p), noise)), scaled = FALSE, var.contrasts = TRUE)
    -2 * sum(dnorm(contrasts[, 1], 0, sqrt(contrasts[, 2]), log = TRUE))
  })
  states <- fastAnc(stretched(tree, rates(best), noise), x, vars = TRUE)
  list(best = best, state = unclass(states$ace), variance = unclass(states$var))
}

# The covariance of all nodes under Brownian motion plus a stationary OU process: rate, variance, half-life.
# phylolm gives it for tips, so every inner node gets a tip on a branch of next to no length.
with_node_tips <- function(tree) {
  labels <- c(tree$tip.label, paste0("node", Ntip(tree) + seq_len(tree$Nnode)))
  grown <- tree
  grown$node.label <- tail(labels, tree$Nnode)
  for (label in grown$node.label) {
    grown <- bind.tip(grown, label, 1e-12, Ntip(grown) + match(label, grown$node.label))
  }
  list(tree = reorder(grown, "pruningwise"), labels = labels)
}
fast_covariance <- function(all, p) {
  ou <- transf.branch.lengths(all$tree, "OUrandomRoot", list(alpha = log(2) / p[3]))
  shared <- (vcv(ou$tree) + ou$tree$root.edge) * outer(ou$diagWeight, ou$diagWeight)
  shared <- shared / shared[1, 1]
  (p[1] * vcv(all$tree) + p[2] * shared)[all$labels, all$labels]
}

fit_fast <- function(tree, x, noise) {
  all <- with_node_tips(tree)
  tips <- seq_along(x)
  height <- max(diag(vcv(tree)))
  gls_at <- function(p) {
    joint <- fast_covariance(all, p)
    inverse <- solve(joint[tips, tips] + diag(noise))
    list(joint = joint, inverse = inverse, residuals = x - sum(inverse %*% x) / sum(inverse))
  }
  best <- minimum(c(1, 1, height / 10), function(p) {
    with(gls_at(p), drop(residuals %*% inverse %*% residuals) + log(sum(inverse)) - determinant(inverse)$modulus)
  }, lower = c(0, 0, height / 100), upper = c(Inf, Inf, height / 2))
  with(gls_at(best), {
    gain <- joint[-tips, tips] %*% inverse
    list(
      best = best, state = drop(x[1] - residuals[1] + gain %*% residuals),
      variance = diag(joint)[-tips] - rowSums(gain * joint[-tips, tips]) + (1 - rowSums(gain))^2 / sum(inverse)
    )
  })
}

traits <- fits <- processes <- ancestors <- NULL
for (name in names(trees)) {
  tree <- trees[[name]]
  n <- Ntip(tree)
  size <- fastBM(tree)
  noise <- 0.4 / sample(5, n, TRUE)
  node <- getMRCA(tree, clades[[name]])
  inside <- tree$edge[, 2] %in% getDescendants(tree, node)
  data <- data.frame(
    tree = name, tip = tree$tip.label, x = 0.4 * size + fastBM(stretched(tree, 1, noise)), size = size, noise = noise,
    BROWNIAN = fastBM(stretched(tree, 1, noise)), CLADE = fastBM(stretched(tree, ifelse(inside, 10, 1), noise))
  )
  # One trait seldom shows both parts, so draw until the best fit is away from the limits of its numbers.
  repeat {
    joint <- fast_covariance(with_node_tips(tree), c(1, 3, 0.3))[1:n, 1:n] + diag(noise)
    data$FAST <- drop(rnorm(n) %*% chol(joint))
    fast <- fit_fast(tree, data$FAST, noise)
    if (all(fast$best > c(0.3, 1, 0.15)) && fast$best[3] < 1) break
  }
  traits <- rbind(traits, data)

  named <- function(x) setNames(x, tree$tip.label)
  found <- list(
    BROWNIAN = fit_brownian(tree, named(data$BROWNIAN), noise, identity, 1), FAST = fast,
    CLADE = fit_brownian(tree, named(data$CLADE), noise, function(p) p[1 + inside], c(1, 1))
  )
  processes <- rbind(processes, data.frame(
    tree = name, process = names(found), rate = sapply(found, function(fit) fit$best[1]),
    variance = c(NA, fast$best[2], NA), half_life = c(NA, fast$best[3], NA),
    clade_rate = c(NA, NA, found$CLADE$best[2]), node = node
  ))
  for (process in names(found)) {
    ancestors <- rbind(ancestors, with(found[[process]], data.frame(
      tree = name, process = process, node = n + seq_len(tree$Nnode), state = state, variance = variance
    )))
  }

  data$depth <- diag(vcv(tree))
  slope <- gls(x ~ size, data, corBrownian(1, tree, form = ~tip), varFixed(~depth))
  pagel <- gls(FAST ~ 1, data, corPagel(0.5, tree, form = ~tip), varFixed(~depth), method = "REML")
  packages <- c("ape", "phytools", "phylolm", "nlme")
  fits <- rbind(fits, data.frame(
    tree = name, newick = write.tree(tree), k = as.numeric(phylosig(tree, named(data$x))),
    f = anova(slope)["size", "F-value"], pagel = pagel$modelStruct$corStruct[[1]],
    made_with = paste(packages, sapply(packages, function(p) format(packageVersion(p))), collapse = ", ")
  ))
}
for (table in c("traits", "fits", "processes", "ancestors")) {
  write.csv(get(table), paste0("data/reference/", table, ".csv"), row.names = FALSE)
}
