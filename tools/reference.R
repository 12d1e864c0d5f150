# Writes data/reference/: what ape, phytools and nlme give on made-up traits.
# Run from the checkout's root: Rscript tools/reference.R
suppressPackageStartupMessages({
  library(ape)
  library(phytools)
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

# Pagel's transform, times a rate, with each tip's sampling variance added to its branch.
stretched <- function(tree, lambda, rate, noise) {
  tips <- match(seq_len(Ntip(tree)), tree$edge[, 2])
  own <- (1 - lambda) * diag(vcv(tree))
  tree$edge.length <- lambda * tree$edge.length
  tree$edge.length[tips] <- tree$edge.length[tips] + own
  tree$edge.length <- rate * tree$edge.length
  tree$edge.length[tips] <- tree$edge.length[tips] + noise
  tree
}

# The restricted likelihood is that of the independent contrasts.
deviance_of <- function(p, tree, x, noise) {
  contrasts <- pic(x, multi2di(stretched(tree, p[1], exp(p[2]), noise)), scaled = FALSE, var.contrasts = TRUE)
  -2 * sum(dnorm(contrasts[, 1], 0, sqrt(contrasts[, 2]), log = TRUE))
}

traits <- fits <- ancestors <- NULL
for (name in names(trees)) {
  tree <- trees[[name]]
  n <- Ntip(tree)
  size <- fastBM(tree)
  x <- 0.4 * size + fastBM(stretched(tree, 0.85, 1, 0))
  data <- data.frame(tree = name, tip = tree$tip.label, x = x, size = size, noise = 0.4 / sample(5, n, TRUE))
  traits <- rbind(traits, data)

  best <- optim(c(0.5, 0), deviance_of,
    tree = tree, x = x, noise = data$noise,
    method = "L-BFGS-B", lower = c(0, -9), upper = c(1, 9), control = list(factr = 1e3)
  )$par
  states <- fastAnc(stretched(tree, best[1], exp(best[2]), data$noise), x, vars = TRUE)
  ancestors <- rbind(ancestors, data.frame(
    tree = name, node = n + seq_len(tree$Nnode), state = unclass(states$ace), variance = unclass(states$var)
  ))

  data$depth <- diag(vcv(tree))
  exact <- gls(x ~ 1, data, corPagel(0.5, tree, form = ~tip), varFixed(~depth), method = "REML")
  slope <- gls(x ~ size, data, corBrownian(1, tree, form = ~tip), varFixed(~depth))
  fits <- rbind(fits, data.frame(
    tree = name, newick = write.tree(tree), lambda = best[1], rate = exp(best[2]),
    lambda_without_noise = exact$modelStruct$corStruct[[1]],
    k = as.numeric(phylosig(tree, x)), f = anova(slope)["size", "F-value"],
    made_with = paste("ape", packageVersion("ape"), "phytools", packageVersion("phytools"), "nlme", packageVersion("nlme"))
  ))
}
write.csv(traits, "data/reference/traits.csv", row.names = FALSE)
write.csv(fits, "data/reference/fits.csv", row.names = FALSE)
write.csv(ancestors, "data/reference/ancestors.csv", row.names = FALSE)
