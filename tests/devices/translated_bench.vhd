-- Prints what GHDL's own simulation makes of translated.vhd: a line of a, b and y for each clock.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use ieee.math_real.all;
use std.textio.all;

entity translated_bench is
end entity;

architecture simulation of translated_bench is
  signal clk  : std_logic := '0';
  signal a, b : signed(15 downto 0) := x"0000";
  signal y    : std_logic_vector(32 * 40 - 1 downto 0);
begin
  dut : entity work.translated port map (clk, a, b, x"0000", y);

  process
    variable seed_1, seed_2 : positive := 1;
    variable draw           : real;
  begin
    for in_reset in 1 to 4 loop
      clk <= not clk;
      wait for 1 ns;
    end loop;
    for step in 1 to 500 loop
      wait for 1 ns;
      write(output, to_hstring(a) & to_hstring(b) & to_hstring(y) & LF);
      clk <= '1';
      wait for 1 ns;
      clk <= '0';
      uniform(seed_1, seed_2, draw);
      a <= signed(to_unsigned(integer(floor(draw * 65536.0)), 16));
      uniform(seed_1, seed_2, draw);
      b <= signed(to_unsigned(integer(floor(draw * 65536.0)), 16));
    end loop;
    wait;
  end process;
end architecture;
