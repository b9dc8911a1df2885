#include "shim.h"

#include <memory>

#include "Vtops.h"

namespace
{

std::unique_ptr<VerilatedContext> context;
std::unique_ptr<Vtops> tops;

} // namespace

void tops_power_up(Top top, int seed)
{
    tops_power_down();
    context = std::make_unique<VerilatedContext>();
    context->randReset(2);
    context->randSeed(seed);
    tops = std::make_unique<Vtops>(context.get());
    tops->chosen = top;
}

void tops_power_down(void)
{
    tops.reset();
    context.reset();
}

Outputs tops_clock(const Inputs *inputs)
{
    tops->rst = inputs->rst;
    tops->ecs = inputs->ecs;
    tops->aga = inputs->aga;
    tops->slot_end = inputs->slot_end;
    tops->slot_free = inputs->slot_free;
    tops->pix_en = inputs->pix_en;
    tops->beam_x = inputs->beam_x;
    tops->beam_y = inputs->beam_y;
    tops->reg_we = inputs->reg_we;
    tops->reg_re = inputs->reg_re;
    tops->reg_addr = inputs->reg >> 1;
    tops->reg_wdata = inputs->reg_wdata;
    tops->mem_rdata = inputs->mem_rdata;
    tops->clk = 0;
    tops->eval();

    Outputs outputs;
    outputs.mem_address = tops->mem_addr << 1;
    outputs.mem_wdata = tops->mem_wdata;
    outputs.reg_rdata = tops->reg_rdata;
    outputs.mem_chan = tops->mem_chan;
    outputs.mem_req = tops->mem_req;
    outputs.mem_we = tops->mem_we;
    outputs.busy = tops->busy;
    outputs.zero = tops->zero;
    outputs.irq = tops->irq;
    outputs.hires = tops->hires;

    tops->clk = 1;
    tops->eval();
    return outputs;
}
