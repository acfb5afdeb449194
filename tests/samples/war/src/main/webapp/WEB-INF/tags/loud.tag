<b><jsp:doBody/></b>
