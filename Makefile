PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

ifneq ($(wildcard ../shared/finches),)
export PHYLOSDF_DATA ?= ../shared/finches
endif

.PHONY: run test floors check-install setup lab export outputs docs check-docs model bench gpu scaling strays accuracy histories paper creatures substitute flow verify reference

# Fit the finches and write new skulls under runs/.
run: $(READY)
	$(BIN)/python -c 'from phylosdf_nb.apps.run import main; raise SystemExit(main())'

# run_notebooks.py also runs mypy and the check of the export. FLAGS=gpu adds the tests that need a GPU.
test: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/python tools/check_notebooks.py
	@Rscript -e 'library(ape)' >/dev/null 2>&1 || echo "Skipped the check in R, which needs Rscript with ape."
	$(BIN)/python tools/run_notebooks.py $(FLAGS)

# Install a wheel, with the oldest libraries that settings.ini allows, in a new environment, and run every command.
floors: $(READY)
	$(BIN)/python tools/check_install.py floors

# The same from this repository's git URL, with the newest libraries.
check-install: $(READY)
	$(BIN)/python tools/check_install.py git

setup: $(READY)

$(READY): settings.ini setup.py constraints.txt tools/nbdev_test_threads.pth
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	cp tools/nbdev_test_threads.pth .venv/lib/python*/site-packages/
	touch $@

lab: $(READY)
	$(BIN)/jupyter lab nbs

# Format the notebooks and write phylosdf_nb/ from them.
export: $(READY)
	$(BIN)/ruff format --quiet .
	find phylosdf_nb -name '*.py' -delete  # nbdev leaves behind the module of a renamed notebook
	$(BIN)/nbdev_export

# Run notebooks and keep their outputs, which the site shows. NBS=path limits it to some.
PAPER_NBS := $(sort $(wildcard nbs/08_results/*.ipynb))
NBS ?= $(filter-out $(PAPER_NBS),$(wildcard nbs/*.ipynb nbs/*/*.ipynb nbs/*/*/*.ipynb))
outputs: $(READY)
	PATH="$(abspath $(BIN)):$$PATH" $(BIN)/jupyter execute --inplace $(NBS)
	$(BIN)/nbdev_clean

# Build the site into _docs/, and README.md from nbs/index.ipynb.
docs: $(READY)
	$(BIN)/python tools/build_docs.py

# Go through the built site in a browser.
check-docs: $(READY)
	$(BIN)/python tools/check_site.py

# Refit the bundled model.
model: $(READY)
	$(BIN)/python -c 'from phylosdf_nb.reproduce.defaults import main; raise SystemExit(main(1, tables=False))'

# Time each command beside the released version's, and each piece of work beside its baseline, on the CPU.
# The folder DATA holds mouse_skulls and mouse_mandibles.
bench: $(READY)
	$(BIN)/python -c 'import sys; from phylosdf_nb.reproduce.command_times import main; raise SystemExit(main(sys.argv[1]))' "$(DATA)"
	$(BIN)/python -c 'import sys; from phylosdf_nb.reproduce.speed import main; raise SystemExit(main(sys.argv[1]))' "$(DATA)"
	$(MAKE) outputs NBS="nbs/guides/11_speed.ipynb nbs/index.ipynb"

# Train the presets that need CUDA into data/trained/, and time the work there. It resumes where it stopped.
PARTS ?= paper card times default
EPOCHS ?= 2000
gpu: $(READY)
	$(BIN)/python -c 'from phylosdf_nb.reproduce.gpu import main; raise SystemExit(main("$(PARTS)", $(EPOCHS)))'
	$(MAKE) outputs NBS="nbs/guides/11_speed.ipynb nbs/index.ipynb"

# Without a GPU: train the paper's network on a part of its schedule, into data/trained/. It resumes.
substitute: $(READY)
	$(BIN)/python -c 'from phylosdf_nb.reproduce.trained import main; raise SystemExit(main())'

# Train the flow of those weights again, on their decoder. It resumes.
flow: $(READY)
	$(BIN)/python -c 'from phylosdf_nb.reproduce.trained import retrain_flow; raise SystemExit(retrain_flow())'

# Time the molars in the folder DATA, 100 and 1,000 scans, very large meshes and very large trees.
scaling: $(READY)
	$(BIN)/python -c 'import sys; from phylosdf_nb.reproduce.scaling import main; raise SystemExit(main(sys.argv[1]))' "$(DATA)"

# Count the strays that are missed, and the real scans that are flagged, in the folders STUDIES.
strays: $(READY)
	$(BIN)/python -c 'import sys; from phylosdf_nb.reproduce.stray_rates import main; raise SystemExit(main(sys.argv[1:]))' $(STUDIES)

# Measure surface errors, landmark errors and slips on the mice and the primates in the folder DATA. It resumes.
accuracy: $(READY)
	$(BIN)/python -c 'import sys; from phylosdf_nb.reproduce.accuracy import main; raise SystemExit(main(sys.argv[1]))' "$(DATA)"

# Score the estimated ancestors on simulated histories. It needs no scans, and resumes.
histories: $(READY)
	$(BIN)/python -c 'from phylosdf_nb.reproduce.histories import main; raise SystemExit(main())'

# Rebuild every table and figure from the scans and the trained weights, JOBS at a time. It resumes.
JOBS ?= 2
tables = $(BIN)/python -c 'from phylosdf_nb.reproduce.$(1) import main; raise SystemExit(main($(JOBS)))'
SUMMARY := nbs/08_results/00_summary.ipynb
PAGES := $(filter-out $(SUMMARY),$(PAPER_NBS)) $(SUMMARY) $(wildcard nbs/guides/*_broken_specimens.ipynb nbs/guides/*_results.ipynb) nbs/index.ipynb
paper: $(READY)
	$(call tables,defaults)
	$(call tables,card)
	$(call tables,paper)
	$(MAKE) outputs NBS="$(PAGES)"

# Retrain the bundled creature model, and rebuild the creatures' part of that. It needs no scans.
creatures: $(READY)
	$(BIN)/python -c 'from phylosdf_nb.reproduce.card import retrain; retrain()'
	$(call tables,card)
	$(MAKE) outputs NBS="$(filter %creature_results.ipynb %claims.ipynb %summary.ipynb %index.ipynb,$(PAGES))"

# Run every experiment at a tiny size, and name the committed results that moved. ONLY limits it to some tables or parts.
verify: $(READY)
	$(BIN)/python -c 'import sys; from phylosdf_nb.reproduce.verify import main; raise SystemExit(main(sys.argv[1:]))' $(ONLY)

# Write the reference values that moved. Only for a result that is meant to change, or for a new tiny plan.
reference: $(READY)
	$(BIN)/python -c 'import sys; from phylosdf_nb.reproduce.verify import main; raise SystemExit(main(sys.argv[1:], rewrite=True))' $(ONLY)
