/* The C side of blitref_pkg.sv, which documents each call. The types are those that IEEE 1800
 * gives to chandle, bit and the integers, so no simulator's svdpi.h is needed. */
#ifndef BLITREF_DPI_H
#define BLITREF_DPI_H

#ifdef __cplusplus
extern "C" {
#endif

void *blitref_dpi_new(unsigned char ecs);
void blitref_dpi_delete(void *handle);

void blitref_dpi_poke(void *handle, unsigned address, unsigned short word);
unsigned short blitref_dpi_peek(void *handle, unsigned address);
void blitref_dpi_write(void *handle, unsigned short offset, unsigned short value);

unsigned long long blitref_dpi_tick(void *handle, unsigned char is_free);
unsigned long long blitref_dpi_finish(void *handle);
unsigned char blitref_dpi_idle(void *handle);
unsigned char blitref_dpi_stuck(void *handle);
unsigned char blitref_dpi_zero(void *handle);
unsigned char blitref_dpi_bzero_read(void *handle);

void blitref_dpi_frame(void *handle);
unsigned short blitref_dpi_clxdat(void *handle);

#ifdef __cplusplus
}
#endif

#endif
