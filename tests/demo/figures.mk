# Remakes the pictures of docs/techniques.md and docs/games.md.

.PHONY: technique-pictures

$(BUILD)/tests/demo/main_figures: $(BUILD)/tests/demo/main_figures.o $(ARCHIVES)
	$(LINK)

PICTURE_RUN = $(PROGRAM) demo --no-save --out $(BUILD)/pictures
technique-pictures: $(BUILD)/tests/demo/main_figures $(PROGRAM) ## draw the pictures of the techniques and the games again
	$< docs/images
	$(PICTURE_RUN) shooter --seed 1
	$(PICTURE_RUN) maze --seed 1 --frames 500
	$(PICTURE_RUN) maze --seed 2 --frames 500 --sprite --generous
	$(PICTURE_RUN) shooter --seed 2 --frames 200 --masks
	cp $(BUILD)/pictures/shooter-1.png docs/images/shooter.png
	cp $(BUILD)/pictures/shooter-1-planes.png docs/images/shooter-planes.png
	cp $(BUILD)/pictures/shooter-2.png docs/images/shooter-masks.png
	cp $(BUILD)/pictures/maze-1.png docs/images/maze.png
	cp $(BUILD)/pictures/maze-2-planes.png docs/images/maze-planes.png
