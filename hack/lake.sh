#!/usr/bin/env bash
# Writes the Parquet files that "make bench-scale" mines, with duckdb from PATH. They take 7 GB.
#
#   lake.sh FOLDER
#
# FOLDER/billion has a billion lines of the chainstore shape, FOLDER/hundred their first hundred
# million, and FOLDER/stores those in 500 stores of uneven size.
set -euo pipefail
lake=$(realpath -m "${1:?name a folder}")
cd "$(dirname "$0")/.."
mkdir -p "$lake/hundred"

go run ./test/bench generate chainstore --csv --lines 1000000000 | duckdb -c "
  set threads = 1;
  copy (from read_csv('/dev/stdin', header = true, auto_detect = false,
    columns = {'order': 'bigint', 'item': 'integer', 'quantity': 'integer', 'unit_profit': 'decimal(9,2)'}))
  to '$lake/billion' (format parquet, row_group_size 1000000, row_groups_per_file 25)"
ln "$lake"/billion/data_[0-3].parquet "$lake/hundred/"
duckdb -c "
  set partitioned_write_max_open_files = 1000;
  copy (select *, floor(500 * pow(hash(\"order\") % 1000000 / 1e6, 2))::int as store
    from '$lake/hundred/*.parquet' order by store, \"order\")
  to '$lake/stores' (format parquet, partition_by (store))"
