import io

import numpy as np
from django.db import transaction
from numpy.typing import NDArray

from annotator.actions.dockets import lock_docket
from annotator.models import Arrays, Docket


def save_arrays(docket: Docket, name: str, **arrays: NDArray[np.generic]) -> None:
    data = io.BytesIO()
    np.savez(data, allow_pickle=False, **arrays)
    with transaction.atomic():
        lock_docket(docket)
        Arrays.objects.filter(docket=docket, name=name).delete()
        Arrays.objects.create(docket=docket, name=name, data=data.getvalue())
