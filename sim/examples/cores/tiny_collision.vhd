-- A collision unit of another design than clx_compare_aga, to show a core in VHDL.
--
-- It has eight planes, and no input that says "no pixel": it compares in every clock. Like a chip
-- on a shared bus, it drives CLXDAT only while that is read.
library ieee;
use ieee.std_logic_1164.all;

entity tiny_collision is
  port (
    clk, rst, aga    : in  std_logic;
    planes, sprites  : in  std_logic_vector(7 downto 0);
    dual_pf          : in  std_logic;
    reg_we, clx_read : in  std_logic;
    reg_addr         : in  std_logic_vector(8 downto 1);
    reg_wdata        : in  std_logic_vector(15 downto 0);
    clxdat           : out std_logic_vector(15 downto 0));
end entity;

architecture rtl of tiny_collision is
  constant CLXCON  : std_logic_vector(8 downto 0) := 9x"098";
  constant CLXCON2 : std_logic_vector(8 downto 0) := 9x"10e";

  signal enabled, wanted : std_logic_vector(7 downto 0);
  signal paired          : std_logic_vector(3 downto 0);
  signal hits, seen      : std_logic_vector(14 downto 0);
begin
  compare : process (all)
    variable wrong     : std_logic_vector(7 downto 0);
    variable opaque    : std_logic_vector(3 downto 0);
    variable odd, even : std_logic;
  begin
    wrong := (planes xor wanted) and enabled;
    even  := not (wrong(1) or wrong(3) or wrong(5) or wrong(7));
    odd   := not (wrong(0) or wrong(2) or wrong(4) or wrong(6)) and (dual_pf or even);
    for n in 0 to 3 loop
      opaque(n) := sprites(2 * n) or (sprites(2 * n + 1) and paired(n));
    end loop;

    hits <= (opaque(3) and opaque(2)) & (opaque(3 downto 2) and opaque(1))
          & (opaque(3 downto 1) and opaque(0)) & (opaque and even) & (opaque and odd)
          & (odd and even);
  end process;

  registers : process (clk)
  begin
    if rising_edge(clk) then
      seen <= hits when clx_read else seen or hits;
      case std_logic_vector'(reg_we & reg_addr & '0') is
        when '1' & CLXCON =>
          paired  <= reg_wdata(15 downto 12);
          enabled <= "00" & reg_wdata(11 downto 6);
          wanted  <= "00" & reg_wdata(5 downto 0);
        when '1' & CLXCON2 =>
          enabled(7 downto 6) <= reg_wdata(7 downto 6) and aga;
          wanted(7 downto 6)  <= reg_wdata(1 downto 0);
        when others => null;
      end case;
      if rst then
        seen <= (others => '0');
      end if;
    end if;
  end process;

  clxdat <= '1' & seen when clx_read else x"0000";
end architecture;
