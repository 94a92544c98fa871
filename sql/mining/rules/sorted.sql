-- One row a rule, by falling lift and then falling support. Rows sort faster when every column is a key.
select itemset_id, antecedent_id, consequent_id
from {{ rules }}
order by {{ "segment_id, " if segmented }}lift desc, itemset_id, antecedent_id desc, consequent_id
