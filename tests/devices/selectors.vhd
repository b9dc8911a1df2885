-- Each kind of default that GHDL 2.0 drops from its Verilog, and a signed shift.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity selectors is
  port (
    s                                      : in  unsigned(1 downto 0);
    a                                      : in  signed(39 downto 0);
    one_bit                                : out std_logic;
    bits, all_ones, a_port, a_net, shifted : out signed(39 downto 0));
end entity;

architecture rtl of selectors is
begin
  with s select one_bit  <= '0' when "00", a(0) when "01", '1' when others;
  with s select bits     <= a when "00", not a when "01", x"123456789a" when others;
  with s select all_ones <= a when "00", not a when "01", (others => '1') when others;
  with s select a_port   <= -a when "00", not a when "01", a when others;
  with s select a_net    <= a when "00", not a when "01", a + 1 when others;
  shifted <= shift_right(a, to_integer(s));
end architecture;
